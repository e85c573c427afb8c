// The design tokens. CSS reads them as `var(--kl-NAME)`, and a canvas through `stage.color(NAME)`.

/** @typedef {"light" | "dark"} Theme */

/**
 * Each colour in the light theme, then in the dark.
 *
 * The quantities take their hues from Okabe and Ito's palette for colour-blind readers, darkened or lightened to read
 * as text. No palette keeps this many apart for every eye, so an arrow or a bar always carries its label too. A force
 * and the energy that it stores or wastes share a colour.
 * @satisfies {Record<string, [string, string]>}
 */
export const COLORS = {
  // The interface
  ink: ["#1d2430", "#e9edf3"],
  muted: ["#5a6474", "#a0abbb"],
  line: ["#dfe3e9", "#2b3340"],
  panel: ["#ffffff", "#171c25"],
  hover: ["#eef1f5", "#252d3a"],
  accent: ["#1f66c1", "#7db4ff"],
  "accent-soft": ["#e3eefc", "#213652"],
  "on-accent": ["#ffffff", "#0d1726"],
  danger: ["#b3261e", "#ff9d94"],

  // The scene
  sky: ["#f7f9fc", "#10141b"],
  grid: ["#33486b1c", "#a9c2ee17"],
  terrain: ["#e6e3db", "#313a4a"],
  "terrain-edge": ["#8c8a83", "#69768c"],
  shadow: ["#242c4030", "#000000a6"],
  fixed: ["#cfcabd", "#4d596f"],
  link: ["#667080", "#9aa7ba"],
  coral: ["#ee6a3f", "#ff7f54"],
  blue: ["#4b93e0", "#5aa2ee"],
  gold: ["#f2b53a", "#f0bb4c"],
  teal: ["#35b09a", "#3fbfa8"],
  violet: ["#9a83dc", "#a992ea"],
  rose: ["#e583a8", "#ea8fb2"],

  // Motion
  position: ["#4d5868", "#b8c2d1"],
  velocity: ["#007a5a", "#3fd0a4"],
  acceleration: ["#9a6700", "#f0c94a"],
  momentum: ["#6b4bc4", "#b9a2ff"],
  angularVelocity: ["#00788c", "#55d3e6"],
  angularMomentum: ["#a8437f", "#f09bcb"],

  // Forces, named as `World.forces` names them
  gravity: ["#0067a8", "#62b6f5"],
  gravitation: ["#0067a8", "#62b6f5"],
  normal: ["#9c5f00", "#f5ad3d"],
  staticFriction: ["#8f2f1c", "#ffb3a1"],
  kineticFriction: ["#c24700", "#ff8a4d"],
  rollingResistance: ["#c24700", "#ff8a4d"],
  spring: ["#a8437f", "#f09bcb"],
  damper: ["#6f5a3c", "#cdb48e"],
  drag: ["#00788c", "#55d3e6"],
  angularDrag: ["#00788c", "#55d3e6"],
  joint: ["#566174", "#aab6c9"],
  torsionSpring: ["#a8437f", "#f09bcb"],
  string: ["#566174", "#aab6c9"],
  gear: ["#566174", "#aab6c9"],
  wire: ["#9c5f00", "#f5ad3d"],
  lock: ["#566174", "#aab6c9"],
  planar: ["#566174", "#aab6c9"],
  applied: ["#6b4bc4", "#b9a2ff"],
  drive: ["#6b4bc4", "#b9a2ff"],
  net: ["#1d2430", "#e9edf3"],
  torque: ["#8f2f1c", "#ffb3a1"],

  // Energies
  kinetic: ["#007a5a", "#3fd0a4"],
  potential: ["#0067a8", "#62b6f5"],
  elastic: ["#a8437f", "#f09bcb"],
  dissipated: ["#c24700", "#ff8a4d"],
  work: ["#6b4bc4", "#b9a2ff"],
  energy: ["#1d2430", "#e9edf3"],
};

export const FONT = 'system-ui, -apple-system, "Segoe UI", Roboto, "Noto Sans", "Noto Sans CJK KR", sans-serif';

/** The type scale, in pixels: a host page may have changed what `rem` means. */
export const TEXT = { small: 12, normal: 14, large: 18 };

/**
 * A token's colour. Anything else is taken to be a CSS colour already.
 * @param {string} name
 * @param {Theme} theme
 */
export function colorOf(name, theme) {
  if (!Object.hasOwn(COLORS, name)) return name;
  return COLORS[/** @type {keyof typeof COLORS} */ (name)][theme === "dark" ? 1 : 0];
}

/**
 * Every token, as CSS declarations.
 * @param {Theme} theme
 */
export function tokenRules(theme) {
  const colors = Object.keys(COLORS).map((name) => `--kl-${name}: ${colorOf(name, theme)};`);
  const sizes = `--kl-text-small: ${TEXT.small}px; --kl-text: ${TEXT.normal}px; --kl-text-large: ${TEXT.large}px;`;
  return `color-scheme: ${theme}; --kl-font: ${FONT}; ${sizes} ${colors.join(" ")}`;
}
