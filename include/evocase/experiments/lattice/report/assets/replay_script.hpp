#pragma once

#include <string_view>

namespace evocase::lattice::assets {

/// The lattice robot's replay, its gallery of failures and the sampler's worlds.
inline constexpr std::string_view replay_script = R"js(
'use strict';

const latticeColours = {
  outside: '#eef1f4', free: '#fff', wall: '#52606d', goal: '#c6ebdd', grid: 'rgb(40 60 80 / 0.09)',
  modules: ['#0072b2', '#d55e00', '#e69f00', '#cc79a7', '#009e73', '#56b4e9'], broken: '#9aa5b1',
};

// Draws a world, north up, and leaves the context counting in cells. Returns a cell's size.
function drawWorld({context, width, height}, {columns, rows, goal, walls}) {
  // Cells of whole pixels have sharp edges, but would waste much of a small picture.
  const fit = Math.min(width / columns, height / rows), size = fit >= 6 ? Math.floor(fit) : fit;
  context.translate(Math.round((width - columns * size) / 2),
                    Math.round((height + rows * size) / 2));
  context.scale(size, -size);
  const fill = (colour, boxes) => {
    context.beginPath();
    for (const box of boxes) context.rect(...box);
    Object.assign(context, {fillStyle: colour}).fill();
  };
  fill(latticeColours.free, [[0, 0, columns, rows]]);
  fill(latticeColours.goal, [[0, goal, columns, rows - goal]]);
  if (size >= 8) {
    fill(latticeColours.grid, [
      ...Array.from({length: columns}, (_, x) => [x, 0, 1 / size, rows]),
      ...Array.from({length: rows}, (_, y) => [0, y, columns, 1 / size]),
    ]);
  }
  fill(latticeColours.wall, walls.map(([x, y, length]) => [x, y, length, 1]));
  return size;
}

// A frame holds x, y and facing for each module in turn.
const moduleIn = (frame, number) => frame.slice(3 * number, 3 * number + 3);

const colourOf = (world, number) => world.broken[number]
    ? latticeColours.broken : latticeColours.modules[number % latticeColours.modules.length];

// A module may make many moves between two frames. It glides only if no wall can be in the way.
function placeAt(world, frames, position, number) {
  const index = Math.floor(position), share = position - index;
  const [x, y, facing] = moduleIn(frames[index], number);
  const [toX, toY] = moduleIn(frames[Math.min(index + 1, frames.length - 1)], number);
  const isBetween = ([left, row, length]) =>
      row >= Math.min(y, toY) && row <= Math.max(y, toY) &&
      left <= Math.max(x, toX) && left + length > Math.min(x, toX);
  const eased = world.walls.some(isBetween) ? Math.round(share) : share * share * (3 - 2 * share);
  return [x + eased * (toX - x), y + eased * (toY - y), facing];
}

function drawModule(context, size, number, colour, [x, y, facing]) {
  const gap = size >= 8 ? 0.04 : 0;
  Object.assign(context, {fillStyle: colour}).fillRect(x + gap, y + gap, 1 - 2 * gap, 1 - 2 * gap);
  if (size < 12) return;
  context.save();
  context.translate(x + 0.5, y + 0.5);
  context.scale(0.01, -0.01);
  Object.assign(context, {fillStyle: '#fff', font: 'bold 48px sans-serif', textAlign: 'center'});
  context.fillText(number, 0, 17);
  context.rotate(-facing * Math.PI / 4);
  context.fill(new Path2D('M29 -13L43 0L29 13'));
  context.restore();
}

// `position` counts frames, and may lie between two.
function drawScene(surface, {world, frames}, position) {
  const {context} = surface, size = drawWorld(surface, world);
  const places = world.broken.map((_, number) => placeAt(world, frames, position, number));
  Object.assign(context, {lineWidth: Math.max(0.12, 1 / size), lineJoin: 'round'});
  context.globalAlpha = 0.4;
  places.forEach((place, number) => {
    const past = frames.slice(0, Math.floor(position) + 1).map(frame => moduleIn(frame, number));
    context.beginPath();
    for (const [x, y] of [...past, place]) context.lineTo(x + 0.5, y + 0.5);
    Object.assign(context, {strokeStyle: colourOf(world, number)}).stroke();
  });
  context.globalAlpha = 1;
  places.forEach(
      (place, number) => drawModule(context, size, number, colourOf(world, number), place));
}

// A picture of how a scene ends.
function thumbnail(scene) {
  const canvas = make('canvas', {className: 'thumbnail'});
  const draw = () => drawScene(fitCanvas(canvas), scene, scene.frames.length - 1);
  new ResizeObserver(draw).observe(canvas);
  return canvas;
}

class LatticeView {
  step = 1;
  rate = 3;
  tools = [];
  hint = 'The robot wins when a turn ends with every module in the green rows. An arrow shows ' +
         'where a module faces. Click the picture, then use space and the arrow keys.';

  open(scene) {
    this.scene = scene;
    return (scene.frames.length - 1) / scene.framesPerTurn;
  }

  clock(time, duration) { return `turn ${Math.floor(time + 1e-6)} / ${duration}`; }

  draw(surface, time) {
    const {frames, framesPerTurn} = this.scene;
    surface.context.fillStyle = latticeColours.outside;
    surface.context.fillRect(0, 0, surface.width, surface.height);
    drawScene(surface, this.scene, Math.min(time * framesPerTurn, frames.length - 1));
  }
}

widgets.latticeReplay = (element, scenes) => new Player(element, scenes, new LatticeView());

// Shows the lost scenes of the page's replay, and plays the one that is clicked.
widgets.latticeFailures = element => {
  const {player} = document.querySelector('[data-widget=latticeReplay]');
  const watch = index => {
    player.open(index);
    player.play(true);
    player.root.scrollIntoView({block: 'center'});
  };
  const buttons = player.scenes.flatMap((scene, index) => scene.passed ? [] : make(
      'button', {onclick: () => watch(index)}, thumbnail(scene), scene.name,
      scene.isHopeless ? ' (cannot be won)' : ''));
  element.append(make('div', {className: 'gallery'}, ...buttons));
};

widgets.latticeSamples = (element, samples) => {
  const tile = ({world, start, won}, index) => make(
      'div', {className: won ? 'passed' : 'failed'}, thumbnail({world, frames: [start]}),
      `${index}: ${won ? '✓ won' : '✗ lost'}`);
  const strip = ({generation, worlds, count}) => make(
      'div', {},
      make('h3', {}, `Generation ${generation}`,
           count > worlds.length ? `: the first ${worlds.length} worlds` : ''),
      make('div', {className: 'strip'}, ...worlds.map(tile)));
  const list = make('div');
  const stride = Math.ceil(samples.length / 5);
  const few = samples.filter((_, index) => index % stride === 0 || index === samples.length - 1);
  const more = make('button', {className: 'more'});
  const show = shown => {
    list.replaceChildren(...shown.map(strip));
    more.textContent = shown === few ? `Show ${samples.length} generations` : 'Show fewer';
    more.onclick = () => show(shown === few ? samples : few);
  };
  show(few);
  element.append(list);
  if (few.length < samples.length) element.append(more);
};
)js";

}  // namespace evocase::lattice::assets
