#pragma once

#include <string_view>

namespace evocase::snake::assets {

/// Draws sunlit boxes in perspective on a plain canvas, so that no graphics card is needed.
inline constexpr std::string_view painter_script = R"js(
'use strict';

// Vectors are arrays [x, y, z], and z is up. A plane holds the points p with normal . p = offset.
const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
const cross = (a, b) =>
    [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
const scaled = (a, factor) => [a[0] * factor, a[1] * factor, a[2] * factor];
const moved = (a, b, factor = 1) =>
    [a[0] + b[0] * factor, a[1] + b[1] * factor, a[2] + b[2] * factor];
const unit = a => scaled(a, 1 / Math.hypot(...a));
const above = (plane, point) => dot(plane.normal, point) - plane.offset;
const flipped = plane => ({normal: scaled(plane.normal, -1), offset: -plane.offset});
const worldAxes = [[1, 0, 0], [0, 1, 0], [0, 0, 1]];
const towardsSun = unit([-0.32, 0.1, 1]);

// The part of a convex polygon that lies below a plane (Sutherland and Hodgman).
function clipped(points, plane) {
  const kept = [];
  let last = points[points.length - 1];
  for (const point of points) {
    const from = above(plane, last), to = above(plane, point);
    if ((from > 0) !== (to > 0)) kept.push(moved(last, moved(point, last, -1), from / (from - to)));
    if (to <= 0) kept.push(point);
    last = point;
  }
  return kept;
}

function makeFace(points, normal, look) {
  return {points, normal, offset: dot(normal, points[0]), ...look};
}

// A box has a centre, three axes and half its size along each.
function facesOf(box, look) {
  const {centre, axes, half} = box;
  return [0, 1, 2].flatMap(axis => [1, -1].map(sign => {
    const u = (axis + 1) % 3, v = (axis + 2) % 3;
    const middle = moved(centre, axes[axis], sign * half[axis]);
    const points = [[1, 1], [-1, 1], [-1, -1], [1, -1]].map(
        ([a, b]) => moved(moved(middle, axes[u], a * half[u]), axes[v], sign * b * half[v]));
    return makeFace(points, scaled(axes[axis], sign), {...look, outline: look.isEdged && points});
  }));
}

function circle(centre, u, v, radius, sides) {
  return Array.from({length: sides}, (_, side) => {
    const angle = 2 * Math.PI * side / sides;
    return moved(moved(centre, u, radius * Math.cos(angle)), v, radius * Math.sin(angle));
  });
}

// The planes that a box's shadow lies below: those of its outline as the sun sees it, and of its
// lit faces. The allowance keeps a face out of its own shadow.
function shadowOf({centre, axes, half}) {
  const bound = (normal, allowance) => {
    const reach = axes.reduce((sum, axis, i) => sum + half[i] * Math.abs(dot(normal, axis)), 0);
    return {normal, offset: dot(normal, centre) + reach - allowance};
  };
  const sides = axes.map(axis => cross(axis, towardsSun));
  return [
    ...sides.flatMap(side => [bound(side, 0), bound(scaled(side, -1), 0)]),
    ...axes.map(axis => bound(scaled(axis, dot(axis, towardsSun) < 0 ? -1 : 1), 1e-4)),
  ];
}

// Sorts faces that look towards the eye from far to near, and cuts those that have no one place in
// that order (binary space partitioning, by Fuchs, Kedem and Naylor). Only earlier faces cut later
// ones, and faces in one plane keep their order.
function backToFront(faces) {
  const sorted = [], pending = [{faces}];
  while (pending.length > 0) {
    const {faces: group, isSorted} = pending.pop();
    if (isSorted || group.length < 2) {
      sorted.push(...group);
      continue;
    }
    const plane = group[0], behind = [], within = [plane], before = [];
    for (const face of group.slice(1)) {
      const isBefore = face.points.some(point => above(plane, point) > 1e-6);
      const isBehind = face.points.some(point => above(plane, point) < -1e-6);
      if (isBefore && isBehind) {
        behind.push({...face, points: clipped(face.points, plane)});
        before.push({...face, points: clipped(face.points, flipped(plane))});
      } else {
        (isBefore ? before : isBehind ? behind : within).push(face);
      }
    }
    pending.push({faces: before}, {faces: within, isSorted: true}, {faces: behind});
  }
  return sorted;
}

class Painter {
  // The camera looks at `target` from `distance` away, at the angles `yaw` and `pitch`. As it
  // nears the vertical it backs away and zooms in, so that nothing seems to lean over a wall.
  constructor({context, width, height}, {target, distance, yaw, pitch}) {
    const lens = 1 + 20 * clamp((pitch - 1.1) / (Math.PI / 2 - 1.1), 0, 1) ** 3;
    Object.assign(this, {context, width, height});
    this.focalLength = lens * Painter.focalLength(width, height);
    const level = Math.cos(pitch);
    this.back = [level * Math.cos(yaw), level * Math.sin(yaw), Math.sin(pitch)];
    this.right = [-Math.sin(yaw), Math.cos(yaw), 0];
    this.up = cross(this.back, this.right);
    this.eye = moved(target, this.back, lens * distance);
    this.near = {normal: this.back, offset: dot(this.back, this.eye) - 0.05};
    this.shadows = [];
    context.lineJoin = context.lineCap = 'round';
  }

  static focalLength(width, height) { return Math.min(1.6 * height, 1.2 * width); }

  project(point) {
    const ray = moved(point, this.eye, -1);
    const zoom = this.focalLength / -dot(ray, this.back);
    return [this.width / 2 + zoom * dot(ray, this.right),
            this.height / 2 - zoom * dot(ray, this.up)];
  }

  isInView(face) {
    if (above(face, this.eye) <= 0) return false;
    const corners = clipped(face.points, this.near).map(point => this.project(point));
    return [this.width, this.height].every((size, i) =>
        corners.some(corner => corner[i] > 0) && corners.some(corner => corner[i] < size));
  }

  polygons(list) {
    const path = new Path2D();
    for (const points of list) {
      clipped(points, this.near).forEach(
          (point, index) => path[index === 0 ? 'moveTo' : 'lineTo'](...this.project(point)));
      path.closePath();
    }
    return path;
  }

  // Each line is a list of points.
  strokeLines(lines, colour, width) {
    const path = new Path2D();
    for (const points of lines) {
      let isJoined = false;
      for (let end = 1; end < points.length; ++end) {
        const part = clipped([points[end], points[end - 1]], this.near);
        if (part.length === 0) continue;
        const isWhole = part.length === 2;
        const [from, to] =
            isWhole ? [part[1], part[0]] : part.slice(part[0] === points[end] ? 0 : 1);
        if (!isJoined || !isWhole) path.moveTo(...this.project(from));
        path.lineTo(...this.project(to));
        isJoined = isWhole;
      }
    }
    this.stroke(path, colour, width);
  }

  stroke(path, colour, width) {
    Object.assign(this.context, {strokeStyle: colour, lineWidth: width}).stroke(path);
  }

  fill(path, colour) { Object.assign(this.context, {fillStyle: colour}).fill(path); }

  // Calls `draw` with all but the given polygons masked.
  within(list, draw) {
    this.context.save();
    this.context.clip(this.polygons(list));
    draw();
    this.context.restore();
  }

  // The hairline closes the cracks that smoothing leaves between the parts of a cut face.
  fillSolid(list, face, sunlight) {
    const light = 0.74 + dot(face.normal, [0.02, -0.11, -0.02]) + 0.3 * sunlight;
    const colour = `rgb(${face.colour.map(part => Math.round(part * light))})`;
    const path = this.polygons(list);
    this.fill(path, colour);
    this.stroke(path, colour, 0.7);
  }

  shadowsOn(face) {
    return this.shadows
        .map(planes => planes.reduce((rest, plane) => rest.length ? clipped(rest, plane) : rest,
                                     face.points))
        .filter(points => points.length > 2);
  }

  // A face has `glass` (a CSS colour) or `colour` (red, green and blue), and perhaps `decorate`.
  paintFace(face) {
    if (face.glass) {
      this.fill(this.polygons([face.points]), face.glass);
      return this.strokeEdges(face, 'rgb(70 100 130 / 0.3)');
    }
    const sunlight = Math.max(0, dot(face.normal, towardsSun));
    this.fillSolid([face.points], face, sunlight);
    if (sunlight > 0) this.fillSolid(this.shadowsOn(face), face, 0);
    if (face.decorate) this.within([face.points], face.decorate);
    if (face.outline) this.strokeEdges(face, 'rgb(30 30 40 / 0.4)');
  }

  // Only the edges of the whole face, and not those where it was cut.
  strokeEdges({points, outline}, colour) {
    const isOn = (a, b, point) =>
        Math.hypot(...cross(moved(b, a, -1), moved(point, a, -1))) < 1e-9;
    const edges = points.map((point, index) => [point, points[(index + 1) % points.length]]);
    const isOuter = edge => outline.some(
        (a, index) => edge.every(point => isOn(a, outline[(index + 1) % outline.length], point)));
    this.strokeLines(edges.filter(isOuter), colour, 0.8);
  }

  paintFaces(faces) {
    for (const face of backToFront(faces.filter(face => this.isInView(face)))) this.paintFace(face);
  }
}
)js";

}  // namespace evocase::snake::assets
