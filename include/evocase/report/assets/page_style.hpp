#pragma once

#include <string_view>

namespace evocase::assets {

/// The look of every page.
inline constexpr std::string_view page_style = R"css(
:root {
  color-scheme: light;
  --ink: #1f2933; --muted: #5a6875; --line: #dde2e7; --ground: #f5f7f9;
  --accent: #0072b2; --failed: #b84a00;
}
* { box-sizing: border-box; }
body {
  max-width: 1180px; margin: 0 auto; padding: 24px 20px;
  font: 15px/1.5 system-ui, Helvetica, Arial, sans-serif;
  color: var(--ink); background: var(--ground); overflow-wrap: anywhere;
}
h1 { margin: 0; font-size: 26px; line-height: 1.25; }
h2 { margin: 20px 0 0; padding-bottom: 4px; font-size: 20px; border-bottom: 1px solid var(--line); }
h3 { margin: 0 0 8px; font-size: 14px; }
p, dl, dd, figure, pre { margin: 0; }
a { color: var(--accent); text-decoration: none; white-space: nowrap; }
a:hover { text-decoration: underline; }
nav { display: flex; flex-wrap: wrap; gap: 0 20px; margin: 6px 0 16px; }
footer { margin-top: 32px; }
footer, figcaption, dt, .note { font-size: 13px; color: var(--muted); }

/* Figures and listings take one column of two, and all else takes both. */
main { display: grid; grid-template-columns: repeat(2, minmax(0, 1fr)); gap: 14px; }
main > * { grid-column: 1 / -1; }
@media (min-width: 820px) { main > figure, main > .listing { grid-column: auto; } }
main > figure, .listing, .table, .facts, .highlights > div, [data-widget] {
  padding: 12px 14px; background: #fff; border: 1px solid var(--line); border-radius: 8px;
}
figure svg { display: block; width: 100%; height: auto; }
pre { max-height: 460px; overflow: auto; font: 12.5px/1.45 ui-monospace, Menlo, monospace; }

.highlights, .facts { display: grid; gap: 14px; }
.highlights { grid-template-columns: repeat(auto-fit, minmax(160px, 1fr)); }
.highlights dd { font-size: 24px; font-weight: 600; line-height: 1.3; }
.facts { grid-template-columns: repeat(auto-fill, minmax(140px, 1fr)); gap: 8px 20px; }
.table { overflow-x: auto; }
table { border-collapse: collapse; font-size: 14px; font-variant-numeric: tabular-nums; }
th, td { padding: 3px 14px; text-align: left; white-space: nowrap; }
th { border-bottom: 1px solid var(--ink); font-weight: 600; }
tr:nth-child(odd) td { background: var(--ground); }
.number { text-align: right; }

button, select {
  padding: 4px 11px; font: inherit; font-size: 14px; color: inherit; cursor: pointer;
  background: #fff; border: 1px solid #c3cbd3; border-radius: 6px;
}
button:hover { border-color: var(--accent); }
button[aria-pressed=true] { background: #e3f1fa; border-color: var(--accent); }
.passed { color: var(--accent); }
.failed { color: var(--failed); }
.row { display: flex; flex-wrap: wrap; align-items: center; gap: 6px 8px; margin: 8px 0; }
.row:first-of-type { margin-top: 0; }
.scenes { max-height: 112px; overflow-y: auto; }
.stage { display: block; width: 100%; height: min(520px, 70vh, 90vw); border-radius: 6px; }
.play { width: 76px; color: #fff; background: var(--accent); border-color: var(--accent); }
.scrub { flex: 1; min-width: 120px; accent-color: var(--accent); }
.clock { min-width: 120px; text-align: right; font-variant-numeric: tabular-nums; }
.verdict { flex: 1; min-width: 200px; font-weight: 600; }

.gallery { display: grid; grid-template-columns: repeat(auto-fill, minmax(170px, 1fr)); gap: 10px; }
.gallery button { padding: 6px; font-size: 12px; }
.strip { display: grid; grid-template-columns: repeat(auto-fill, minmax(100px, 1fr)); gap: 6px; }
.strip { margin-bottom: 12px; font-size: 12px; text-align: center; }
.thumbnail { display: block; width: 100%; aspect-ratio: 3 / 2; }
@media print { .row, figcaption a { display: none; } figure { break-inside: avoid; } }
)css";

}  // namespace evocase::assets
