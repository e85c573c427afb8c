// Writes dist/, and serves the checkout on a free port while the browser tests run. Their workers read the address
// from the environment.

import { writeDist } from "../../scripts/bundle/index.js";
import { serve } from "../../scripts/server.js";
import { root } from "../../scripts/shell.js";

export default async function setUp() {
  await writeDist();
  const { url, close } = await serve(root);
  process.env.KINELAB_TEST_URL = url;
  return close;
}
