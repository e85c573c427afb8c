// The tools, beside the stage or on a phone above it.

import { t } from "../strings/index.js";
import { icon } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { rove } from "./roving.js";
import { TOOLS } from "./stage/tools.js";

const POINTER = "M6.5 4.5v13.5l3.8-3.4 2.3 5.2 2.4-1-2.3-5.2h5.1z";

/** @param {import("./editor.js").Editor} editor */
export function palette(editor) {
  const { canvas } = editor.lab.stage;
  const kinds = /** @type {("select" | import("./stage/tools.js").Kind)[]} */ (["select", ...Object.keys(TOOLS)]);
  const buttons = kinds.map((kind) => {
    /** @param {MouseEvent} event */
    const choose = ({ detail: clicks }) => {
      editor.rewind();
      editor.set({ tool: kind });
      editor.tell(kind === "select" ? "" : [t(`tool.${kind}.use`), clicks ? "" : t("editor.byKeys")].join(" ").trim());
      canvas.classList.toggle("by-pointer", clicks > 0);
      if (kind !== "select") canvas.classList.add("keys-known");
      canvas.focus({ preventScroll: clicks > 0 });
    };
    const outline = kind === "select" ? POINTER : TOOLS[kind].icon;
    return h("button", { type: "button", "data-tool": kind, onclick: choose }, icon(outline), t(`tool.${kind}`));
  });
  const element = h("div", { class: "palette", role: "toolbar", "aria-label": t("editor.tools") }, ...buttons);
  const setCurrent = rove(element, buttons);
  let shown = "";
  const refresh = () => {
    element.hidden = !editor.isBuilding;
    if (shown === editor.tool) return;
    for (const button of buttons) button.setAttribute("aria-pressed", String(button.dataset.tool === editor.tool));
    if (editor.tool === "select") editor.tell("");
    // After placing something, the keyboard comes back to the tool that it used.
    if (editor.tool !== "select" || !shown) setCurrent(buttons[kinds.map(String).indexOf(editor.tool)]);
    shown = editor.tool;
  };
  editor.on("state", refresh);
  refresh();
  return element;
}
