// `npm run wasm [-- --dev]`: compiles the engine into pkg/.

import { compileWasm } from "./compile.js";
import { main } from "./shell.js";

await main(() => compileWasm({ dev: process.argv.includes("--dev") }));
