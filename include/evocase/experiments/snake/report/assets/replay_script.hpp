#pragma once

#include <string_view>

namespace evocase::snake::assets {

/// The snake's replay: its motion, its corridor and the camera.
inline constexpr std::string_view replay_script = R"js(
'use strict';

// Rebuilds the links' boxes from a track, which replay.hpp describes.
class SnakeMotion {
  constructor(robot, scene) {
    Object.assign(this, {robot, scene, columns: 9 + robot.hinges.length});
    this.values = Float64Array.from(scene.track, change => change * scene.unit);
    for (let index = this.columns; index < this.values.length; ++index) {
      this.values[index] += this.values[index - this.columns];
    }
    this.rows = this.values.length / this.columns;
  }

  row(index) { return this.values.subarray(index * this.columns, (index + 1) * this.columns); }

  // The last row is at the end of the episode, which may come before a whole interval is over.
  valuesAt(time) {
    const {interval, duration} = this.scene;
    const next = Math.min(Math.floor(time / interval) + 1, this.rows - 1);
    const start = (next - 1) * interval;
    const span = clamp(duration - start, 1e-9, interval);
    const share = clamp((time - start) / span, 0, 1);
    const before = this.row(Math.max(0, next - 1));
    return Array.from(this.row(next), (value, i) => before[i] + share * (value - before[i]));
  }

  linksAt(time) {
    const values = this.valuesAt(time);
    const {lengths, width, hinges} = this.robot;
    const x = unit(values.slice(3, 6)), z = unit(cross(x, values.slice(6, 9)));
    let centre = values.slice(0, 3), axes = [x, cross(z, x), z];
    return lengths.map((length, link) => {
      if (link > 0) {
        const hinge = moved(centre, axes[0], -lengths[link - 1] / 2);
        const [cos, sin] = [Math.cos, Math.sin].map(part => part(values[8 + link]));
        const pivot = axes[hinges[link - 1]];
        axes = axes.map(
            axis => axis === pivot ? axis : moved(scaled(axis, cos), cross(pivot, axis), -sin));
        centre = moved(hinge, axes[0], -length / 2);
      }
      return {centre, axes, half: [length / 2, width / 2, width / 2]};
    });
  }

  // Where the head has been, seen from above.
  trailUntil(time) {
    const last = Math.min(this.rows - 1, Math.floor(time / this.scene.interval));
    const stride = Math.ceil(this.rows / 4000), trail = [];
    for (let index = 0; index <= last; index += stride) trail.push(this.row(index));
    return [...trail, this.valuesAt(time)];
  }
}

const snakeColours = {
  sky: '#d5dde5', floor: [250, 250, 247], wall: [186, 196, 208], step: [134, 199, 240],
  head: [213, 84, 10], body: [[250, 176, 40], [238, 148, 24]], pin: [70, 74, 84],
  glass: 'rgb(130 180 225 / 0.08)', goal: '#009e73', trail: '#0072b2',
};

// An area is [low x, low y, high x, high y].
const cornersOf = ([left, near, right, far], z = 0) =>
    [[left, near, z], [right, near, z], [right, far, z], [left, far, z]];
const blockOn = ([left, near, right, far], height) => ({
  centre: [(left + right) / 2, (near + far) / 2, height / 2], axes: worldAxes,
  half: [(right - left) / 2, (far - near) / 2, height / 2],
});

class SnakeView {
  step = 0.0135 * 4;
  rate = 1;
  hint = 'Drag to orbit. Click the picture, then scroll to zoom, or use space and the arrows. ' +
         'Walls have unlimited height, and are drawn low or as glass. The blue line is ' +
         'the ground track of the head, and the green disc its goal. Grid lines are 0.5 m apart.';

  constructor(robot, redraw) {
    Object.assign(this, {robot, redraw, length: robot.lengths.reduce((sum, part) => sum + part)});
    this.cameras = ['Follow', 'Whole course', 'From above'].map(
        name => make('button', {onclick: () => this.setCamera(name)}, name));
    this.tools = [
      ...this.cameras,
      make('button', {ariaLabel: 'Zoom in', onclick: () => this.zoomBy(0.8)}, '+'),
      make('button', {ariaLabel: 'Zoom out', onclick: () => this.zoomBy(1.25)}, '−'),
    ];
  }

  listenTo(canvas) {
    Object.assign(canvas.style, {cursor: 'grab', touchAction: 'pan-y'});
    canvas.onpointerdown = event => canvas.setPointerCapture(event.pointerId);
    canvas.onpointermove = event => {
      if (!canvas.hasPointerCapture(event.pointerId)) return;
      this.yaw -= event.movementX * 0.008;
      this.pitch = clamp(this.pitch + event.movementY * 0.008, 0.03, Math.PI / 2);
      this.redraw();
    };
    // Until the picture is clicked, the wheel is for the page.
    canvas.addEventListener('wheel', event => {
      if (document.activeElement !== canvas && !event.ctrlKey) return;
      event.preventDefault();
      this.zoomBy(1.12 ** Math.sign(event.deltaY));
    }, {passive: false});
  }

  setCamera(name) {
    for (const button of this.cameras) button.ariaPressed = button.textContent === name;
    const [yaw, pitch] = name === 'From above' ? [-Math.PI / 2, Math.PI / 2]
                                               : [-1.3, name === 'Follow' ? 0.6 : 0.85];
    Object.assign(this, {yaw, pitch, zoom: 1, isFollowing: name === 'Follow'});
    this.redraw();
  }

  zoomBy(factor) {
    this.zoom = clamp(this.zoom * factor, 0.1, 8);
    this.redraw();
  }

  open(scene) {
    this.scene = scene;
    this.motion = new SnakeMotion(this.robot, scene);
    const points = [...scene.floors.flatMap(area => cornersOf(area)),
                    ...this.motion.trailUntil(scene.duration),
                    ...this.motion.linksAt(0).map(link => link.centre)];
    const margin = scene.floors.length > 0 ? 0.2 : this.length;
    this.extent = [[Math.min, -margin], [Math.max, margin]].flatMap(
        ([extreme, more]) => [0, 1].map(i => extreme(...points.map(point => point[i])) + more));
    if (this.zoom === undefined) this.setCamera('Follow');
    return scene.duration;
  }

  clock(time, duration) { return `${time.toFixed(2)} / ${duration.toFixed(2)} s`; }

  camera({width, height}, links) {
    const {yaw, pitch} = this, focalLength = Painter.focalLength(width, height);
    if (this.isFollowing) {
      const target = links.reduce(
          (sum, link) => moved(sum, link.centre, 2 * link.half[0] / this.length), [0, 0, 0]);
      target[2] = 0.15;
      return {target, yaw, pitch, distance: this.zoom * (1.5 * this.length + 0.6)};
    }
    const {centre, half} = blockOn(this.extent, 0);
    const fit = 2 * focalLength * Math.max(half[0] / width, half[1] / height);
    return {target: centre, yaw, pitch, distance: this.zoom * fit * (1.08 + 0.3 * Math.cos(pitch))};
  }

  draw(surface, time) {
    const links = this.motion.linksAt(time), trail = this.motion.trailUntil(time);
    const camera = this.camera(surface, links), painter = new Painter(surface, camera);
    const steps = this.scene.steps.map(step => blockOn(step.area, step.height));
    const walls = this.scene.walls.map(wall => this.cutAway(wall, painter));
    painter.shadows = [...links, ...steps, ...walls.map(wall => wall.block)].map(shadowOf);
    const decorate = z => () => this.drawMarkings(painter, camera, trail, z);

    surface.context.fillStyle = snakeColours.sky;
    surface.context.fillRect(0, 0, surface.width, surface.height);
    this.drawFloor(painter, decorate(0));
    const stepFaces = steps.flatMap(
        step => facesOf(step, {colour: snakeColours.step, isEdged: true}));
    for (const top of stepFaces.filter(face => face.normal[2] > 0)) {
      top.decorate = decorate(top.offset);
    }
    painter.paintFaces([
      ...walls.flatMap(wall => [wall.pane, ...facesOf(wall.block, {colour: snakeColours.wall})]),
      ...stepFaces, ...this.robotFaces(links),
    ]);
    if (this.isFollowing && this.scene.goal) this.drawPlan(surface, trail, links);
  }

  // A wall sinks as the camera gets behind or above it, and leaves a pane of glass in its place.
  cutAway({area, normal: [x, y], line}, painter) {
    const highestStep = Math.max(0.2, ...this.scene.steps.map(step => step.height));
    const tallest = highestStep + 2 * this.robot.width;
    const facing = clamp(0.5 + 2.5 * (x * Math.cos(this.yaw) + y * Math.sin(this.yaw)), 0, 1);
    const height = 0.04 + (tallest - 0.04) * facing * clamp(4 * (1.45 - this.pitch), 0, 1);
    const from = line.slice(0, 2), to = line.slice(2);
    const points = [[...from, height], [...to, height], [...to, tallest], [...from, tallest]];
    const pane = makeFace(points, [x, y, 0], {glass: snakeColours.glass, outline: points});
    if (above(pane, painter.eye) < 0) Object.assign(pane, flipped(pane));
    return {block: blockOn(area, height), pane};
  }

  drawFloor(painter, decorate) {
    const floors = this.scene.floors.length > 0 ? this.scene.floors : [this.extent];
    const outlines = floors.map(area => cornersOf(area));
    const ground = makeFace(cornersOf(this.extent), [0, 0, 1], {colour: snakeColours.floor});
    painter.within(outlines, () => painter.paintFace({...ground, decorate}));
  }

  // The grid, the goal and the trail, on a surface at height z.
  drawMarkings(painter, {target, distance}, trail, z) {
    const [left, near, right, far] = this.extent, lines = [];
    const reach = Math.min(100, 5 * distance);
    const marks = (low, high, middle) => {
      const first = Math.ceil(2 * Math.max(low, middle - reach));
      const length = Math.floor(2 * Math.min(high, middle + reach)) - first + 1;
      return Array.from({length}, (_, index) => (first + index) / 2);
    };
    for (const x of marks(left, right, target[0])) lines.push([[x, near, z], [x, far, z]]);
    for (const y of marks(near, far, target[1])) lines.push([[left, y, z], [right, y, z]]);
    painter.strokeLines(lines, 'rgb(40 60 80 / 0.16)', 1);
    if (this.scene.goal) {
      const {x, y, radius} = this.scene.goal;
      const disc = painter.polygons([circle([x, y, z], worldAxes[0], worldAxes[1], radius, 48)]);
      painter.fill(disc, `${snakeColours.goal}66`);
      painter.stroke(disc, snakeColours.goal, 2);
    }
    const track = trail.map(head => [head[0], head[1], z]);
    painter.strokeLines([track], `${snakeColours.trail}55`, 1.2);
    painter.strokeLines([track.slice(-100)], snakeColours.trail, 1.8);
  }

  // The boxes that the simulator collides, with a pin at each hinge and two eyes on the head.
  robotFaces(links) {
    const disc = (link, axis, sign, along, radius, colour) => {
      const normal = scaled(link.axes[axis], sign);
      const centre = moved(moved(link.centre, link.axes[0], along), normal, link.half[1] + 5e-4);
      const points = circle(centre, link.axes[0], link.axes[3 - axis], radius * link.half[1], 12);
      return makeFace(points, normal, {colour});
    };
    const boxes = links.flatMap((link, index) => facesOf(link, {
      colour: index === 0 ? snakeColours.head : snakeColours.body[index % 2], isEdged: true,
    }));
    const discs = [1, -1].flatMap(sign => [
      disc(links[0], 1, sign, links[0].half[0] / 3, 0.32, [255, 255, 255]),
      ...this.robot.hinges.map((axis, joint) =>
          disc(links[joint], axis, sign, -links[joint].half[0], 0.4, snakeColours.pin)),
    ]);
    const floor = {normal: [0, 0, -1], offset: 0};
    return [...boxes, ...discs].map(face => ({...face, points: clipped(face.points, floor)}))
        .filter(face => face.points.length > 2);
  }

  // A small map in the corner, for a camera that sees only the robot's surroundings.
  drawPlan({context, width, height}, trail, links) {
    const [left, near, right, far] = this.extent, {floors, steps, goal} = this.scene;
    const scale = Math.min(0.2 * width / (right - left), 0.26 * height / (far - near));
    const fillArea = (colour, [x0, y0, x1, y1]) =>
        Object.assign(context, {fillStyle: colour}).fillRect(x0, y0, x1 - x0, y1 - y0);
    const strokeLine = (colour, lineWidth, points) => {
      context.beginPath();
      for (const point of points) context.lineTo(point[0], point[1]);
      Object.assign(context, {strokeStyle: colour, lineWidth}).stroke();
    };
    context.save();
    context.transform(scale, 0, 0, -scale, 10 - left * scale, 10 + far * scale);
    fillArea('#7b8794', this.extent);
    for (const area of floors) fillArea('#fff', area);
    for (const step of steps) fillArea(`rgb(${snakeColours.step})`, step.area);
    strokeLine(snakeColours.goal, 2 * goal.radius, [[goal.x, goal.y], [goal.x + 1e-3, goal.y]]);
    strokeLine(snakeColours.trail, 0.7 / scale, trail);
    strokeLine(`rgb(${snakeColours.head})`, 3 / scale, links.map(link => link.centre));
    context.restore();
  }
}

widgets.snakeReplay = (element, {robot, scenes}) => {
  const view = new SnakeView(robot, () => element.player?.redraw());
  view.listenTo(new Player(element, scenes, view).canvas);
};
)js";

}  // namespace evocase::snake::assets
