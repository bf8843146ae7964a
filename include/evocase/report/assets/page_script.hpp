#pragma once

#include <string_view>

namespace evocase::assets {

/// Starts a page's widgets, and makes the links that save its figures.
inline constexpr std::string_view page_script = R"js(
'use strict';

// Each kind of widget adds a function (element, data) here.
const widgets = {};

// Strings among the children become text nodes, never markup.
function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

const clamp = (value, low, high) => Math.min(high, Math.max(low, value));

// Gives a canvas as many pixels as the screen has for it. The context counts in CSS pixels.
function fitCanvas(canvas) {
  const {clientWidth: width, clientHeight: height} = canvas;
  canvas.width = Math.round(width * devicePixelRatio);
  canvas.height = Math.round(height * devicePixelRatio);
  const context = canvas.getContext('2d');
  context.scale(devicePixelRatio, devicePixelRatio);
  return {context, width, height};
}

addEventListener('DOMContentLoaded', () => {
  for (const figure of document.querySelectorAll('main > figure')) {
    const svg = new XMLSerializer().serializeToString(figure.querySelector('svg'));
    figure.querySelector('a').href = URL.createObjectURL(new Blob([svg], {type: 'image/svg+xml'}));
  }
  for (const element of document.querySelectorAll('[data-widget]')) {
    widgets[element.dataset.widget](element, JSON.parse(element.firstElementChild.textContent));
  }
});
)js";

}  // namespace evocase::assets
