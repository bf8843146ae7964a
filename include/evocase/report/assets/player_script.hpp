#pragma once

#include <string_view>

namespace evocase::assets {

/// The controls of a replay: a choice of scene, play, pause, scrub and speed.
inline constexpr std::string_view player_script = R"js(
'use strict';

// `scenes` have a name, a verdict and `passed` (null if there is nothing to pass). `view` has
//   open(scene)               which returns the scene's duration,
//   draw(surface, time)       where the surface is what fitCanvas returns,
//   clock(time, duration)     which returns the text beside the slider,
//   step, rate                the time that an arrow key moves, and that a second plays,
//   tools, hint               further controls, and a line of help.
class Player {
  constructor(root, scenes, view) {
    Object.assign(this, {root, scenes, view, time: 0, isPlaying: false, isDrawDue: false});
    this.canvas = make('canvas', {className: 'stage', tabIndex: 0, ariaLabel: 'Replay'});
    this.verdict = make('span', {className: 'verdict'});
    this.choices = scenes.map((scene, index) => this.makeChoice(scene, index));
    if (scenes.length > 1) root.append(make('div', {className: 'row scenes'}, ...this.choices));
    root.append(make('div', {className: 'row'}, this.verdict, ...view.tools), this.canvas,
                this.makeControls(), make('p', {className: 'note'}, view.hint));
    this.canvas.onkeydown = event => this.press(event);
    new ResizeObserver(() => this.redraw()).observe(this.canvas);
    root.player = this;
    this.open(0);
  }

  makeChoice(scene, index) {
    const button = make('button', {title: scene.verdict, onclick: () => this.open(index)});
    if (scene.passed !== null) {
      const className = scene.passed ? 'passed' : 'failed';
      button.append(make('span', {className}, scene.passed ? '✓ ' : '✗ '));
    }
    button.append(scene.name);
    return button;
  }

  makeControls() {
    this.button = make('button', {className: 'play', onclick: () => this.play(!this.isPlaying)});
    this.slider = make(
        'input', {type: 'range', className: 'scrub', step: 'any', ariaLabel: 'Time'});
    this.slider.oninput = () => this.seek(this.slider.valueAsNumber);
    this.clock = make('span', {className: 'clock'});
    const speeds = [0.1, 0.25, 0.5, 1, 2, 4, 8, 16].map(
        value => make('option', {value, selected: value === 1}, `${value}×`));
    this.speed = make('select', {className: 'speed', ariaLabel: 'Speed'}, ...speeds);
    return make('div', {className: 'row'}, this.button, this.slider, this.clock, this.speed);
  }

  open(index) {
    const scene = this.scenes[index];
    this.choices.forEach((choice, place) => choice.ariaPressed = place === index);
    this.verdict.textContent = `${scene.name}: ${scene.verdict}`;
    this.duration = this.slider.max = this.view.open(scene);
    this.seek(0);
    this.play(this.isPlaying);
  }

  play(isPlaying) {
    if (isPlaying && this.time >= this.duration) this.time = 0;
    this.isPlaying = isPlaying;
    this.lastTick = null;
    this.button.textContent = isPlaying ? 'Pause' : 'Play';
    this.redraw();
  }

  seek(time) {
    this.time = clamp(time, 0, this.duration);
    this.redraw();
  }

  press(event) {
    const steps = {ArrowLeft: -1, ArrowRight: 1}[event.key];
    if (!steps && event.key !== ' ') return;
    event.preventDefault();
    this.play(!steps && !this.isPlaying);
    if (steps) this.seek((Math.round(this.time / this.view.step) + steps) * this.view.step);
  }

  redraw() {
    if (!this.isDrawDue) requestAnimationFrame(now => this.tick(now));
    this.isDrawDue = true;
  }

  tick(now) {
    this.isDrawDue = false;
    if (this.isPlaying) {
      // A hidden tab gets no ticks, and should not jump when it is shown again.
      const seconds = Math.min(0.25, (now - (this.lastTick ?? now)) / 1000);
      this.lastTick = now;
      this.seek(this.time + seconds * this.view.rate * this.speed.value);
      if (this.time >= this.duration) this.play(false);
    }
    this.draw();
  }

  draw() {
    this.slider.value = this.time;
    this.clock.textContent = this.view.clock(this.time, this.duration);
    this.view.draw(fitCanvas(this.canvas), this.time);
  }
}
)js";

}  // namespace evocase::assets
