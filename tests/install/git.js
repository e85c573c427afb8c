import { installedFrom } from "./npm.js";

installedFrom("a git URL");
