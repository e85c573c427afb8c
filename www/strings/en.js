export const en = {
  // The site
  "site.title": "kinelab: a mechanics lab",
  "site.tagline": "Throw things. Check the numbers.",
  "nav.label": "Site",
  "nav.play": "Playground",

  // Failures
  "error.heading": "This simulation cannot run",
  "error.notBuilt":
    "The engine is missing from pkg/. Run “npm start”, or “wasm-pack build --target web”, and reload the page.",
  "error.noWasm":
    "The browser refused the engine. It needs WebAssembly with SIMD, and a page policy that allows 'wasm-unsafe-eval'. {cause}",
  "error.noPage": "There is no page called “{page}”.",
  "error.noLesson": "There is no lesson called “{lesson}”.",
  "error.fetch": "The scene at {src} could not be fetched: {cause}",
  "error.json": "The scene is not valid JSON: {cause}",
  "error.view": "{path}: {value} is not {expected}",
  "error.dismiss": "Dismiss",
  "expected.number": "a number",
  "expected.positive": "a positive number",
  "expected.vector": "three numbers",
  "expected.size": "two positive numbers",
  "expected.mode": "“side” or “3d”",
  "expected.color": "a colour",
  "expected.trails": "true, false or a list of names",

  // The stage
  "stage.loading": "Loading…",
  "stage.label": "Simulation",
  "stage.keys":
    "Space plays or pauses, full stop steps, R resets, V switches the view, plus and minus zoom, Alt and arrows move the view, square brackets select, and W, A, S and D push what is selected.",
  "stage.lagging": "This device cannot keep up: running at {percent}% speed",
  "stage.selected": "Selected {name}",
  "stage.object": "object {id}",

  // Playback
  "transport.label": "Playback",
  "transport.play": "Play",
  "transport.pause": "Pause",
  "transport.step": "Step forward",
  "transport.reset": "Reset",
  "transport.speed": "Speed",
  "transport.integrator": "Integrator",
  "integrator.euler": "Euler",
  "integrator.semi-implicit": "Semi-implicit",
  "integrator.verlet": "Verlet",
  "integrator.midpoint": "Midpoint",
  "integrator.rk4": "RK4",

  // The view
  "view.label": "View",
  "view.side": "Side",
  "view.3d": "3D",
  "view.zoomIn": "Zoom in",
  "view.zoomOut": "Zoom out",
  "view.home": "Frame the scene",
  "view.trails": "Trails",
  "mode.label": "What a drag does",
  "mode.look": "Pan or orbit",
  "mode.launch": "Launch",

  // The launcher
  "launch.hint": "Drag back and let go",
  "launch.hintMore": "or grab anything and throw it",
  "launch.hint3d": "Right-drag, or pick the hand, to orbit",
  "launch.keys": "Arrows aim, Shift and arrows move the launcher, Enter launches.",
  "launch.shape": "What to launch",
  "launch.aim": "{speed} at {angle}",
  "launch.apex": "apex {height}",
  "launch.drop": "drop {height}",
  "launch.range": "range {range}",
  "launch.landed": "landed at {range}",
  "launch.predicted": "formula {range}",
  "launch.done": "Launched: {aim}",
  "shape.particle": "Particle",
  "shape.sphere": "Ball",
  "shape.box": "Box",
  "shape.capsule": "Capsule",
  "shape.cylinder": "Cylinder",
  "shape.hull": "Rock",
  "shape.compound": "Hammer",
  "shape.points": "Dumbbell",

  // Instruments

  // The editor

  // Embedding

  // The gallery

  // The course
};
