import { installedFrom } from "./npm.js";

installedFrom("a tarball");
