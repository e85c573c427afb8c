// Defines <kinelab-sim>. A page may load this twice.

import { KinelabSim } from "./element/sim.js";

if (!customElements.get("kinelab-sim")) customElements.define("kinelab-sim", KinelabSim);

export { KinelabSim };
