// The one-file script: it defines the element, and these become the global `kinelab`.

export { KinelabSim } from "../kinelab.js";
export { angleForHeight, anglesForRange, flight, init, World } from "./index.js";
