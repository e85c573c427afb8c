// Adding things: a click, a drag or two clicks with a tool, or the same with the keyboard's cursor.

import { settle } from "../../arrange/surfaces.js";
import { findMover, moversOf, throughEngine } from "../../arrange/things.js";
import { vectorReading } from "../../controls/reading.js";
import { add, subtract } from "../../core/vector.js";
import { t } from "../../strings/index.js";
import { announceSelection } from "../commands.js";
import { freeName, labelOf } from "../model/scene.js";
import { pointAt, SURFACE_PULL, snapped, snapStep, tidy } from "./grid.js";
import { drawCursor, drawDrag } from "./marks.js";
import { apart } from "./picking.js";
import { DIRECTIONS } from "./selecting.js";
import { TOOLS } from "./tools.js";

/** @import { Vec2, Vec3 } from "../../core/vector.js" */
/** @import { Editor } from "../editor.js" */
/** @import { Kind, Spot } from "./tools.js" */

/** Pixels from a body's centre within which a link takes the centre. */
const CENTER_PULL = 14;

class Placer {
  /** @type {Spot | undefined} The first of two clicks. */
  first;
  /** @type {Vec3 | undefined} Where the keyboard would put something. */
  cursor;
  /** @type {Vec2 | undefined} */
  hovering;
  /** @type {[Vec3, Vec3] | undefined} The ends of the drag under way. */
  drag;

  /** @param {Editor} editor */
  constructor(editor) {
    this.editor = editor;
    this.lab = editor.lab;
  }

  get kind() {
    return Object.hasOwn(TOOLS, this.editor.tool) ? /** @type {Kind} */ (this.editor.tool) : undefined;
  }

  /**
   * @param {Kind} kind
   * @param {Vec2} at
   * @param {boolean} snaps
   * @returns {Spot}
   */
  spotAt(kind, at, snaps) {
    const { camera, stage } = this.lab;
    const mover = TOOLS[kind].use === "solid" ? undefined : findMover(this.editor.scene, stage.pick(at, 10)?.id);
    if (!mover) return { point: snapped(camera, pointAt(camera, at), snaps) };
    const { position } = mover;
    if (!("shape" in mover) || apart(camera.project(position), at) < CENTER_PULL) return { point: position, mover };
    return { point: add(position, snapped(camera, subtract(pointAt(camera, at, position), position), snaps)), mover };
  }

  /**
   * @param {Kind} kind
   * @param {Spot} from
   * @param {Spot | undefined} end
   * @param {boolean} snaps
   * @returns {import("../editor.js").Change}
   */
  adding(kind, from, end, snaps) {
    const { camera } = this.lab;
    const to = String(end?.point) === String(from.point) ? undefined : end;
    return (scene) => {
      if (TOOLS[kind].use === "span" && !to) throw new Error(t("editor.needsTwo"));
      const name = freeName(scene, t(`tool.${kind}`).toLowerCase());
      const id = throughEngine(this.lab.session.engine, scene, (world) =>
        TOOLS[kind].add(world, { from, to, name, unit: snapStep(camera) }),
      );
      const mover = findMover(scene, id);
      if (mover && snaps) settle(scene, mover, SURFACE_PULL / camera.zoom);
      return id;
    };
  }

  /** @param {import("../editor.js").Change} change */
  commit(change) {
    const { editor } = this;
    this.first = undefined;
    if (!editor.attempt(() => editor.change(change))) return;
    editor.set({ tool: "select" });
    announceSelection(editor);
  }

  /**
   * @param {Kind} kind
   * @param {Spot} spot
   * @param {boolean} snaps
   */
  click(kind, spot, snaps) {
    if (this.first) this.commit(this.adding(kind, this.first, spot, snaps));
    else if (TOOLS[kind].use !== "span") this.commit(this.adding(kind, spot, undefined, snaps));
    else {
      this.first = spot;
      this.editor.tell(t("editor.otherEnd"));
    }
  }

  /**
   * @param {Kind} kind
   * @param {import("../../core/input.js").Pointer} press
   * @returns {import("../../core/input.js").Gesture}
   */
  press(kind, { at, event }) {
    const { editor } = this;
    const snaps = editor.snaps && !event.altKey;
    editor.rewind();
    this.cursor = undefined;
    const from = this.spotAt(kind, at, snaps);
    return {
      move: ({ at: end, dragged }) => {
        if (!dragged || this.first) return;
        const to = this.spotAt(kind, end, snaps);
        this.drag = [from.point, to.point];
        editor.preview(this.adding(kind, from, to, snaps));
      },
      up: ({ at: end }) => {
        const wasDrag = this.drag !== undefined;
        this.drag = undefined;
        const to = this.spotAt(kind, end, snaps);
        if (wasDrag) this.commit(this.adding(kind, from, to, snaps));
        else this.click(kind, to, snaps);
      },
      cancel: () => {
        this.drag = undefined;
        editor.preview();
      },
    };
  }

  /** The cursor starts on the selected thing, or else in the middle. */
  get place() {
    const { camera } = this.lab;
    const selected = findMover(this.editor.scene, this.editor.selection);
    return this.cursor ?? selected?.position ?? snapped(camera, pointAt(camera, camera.center), true);
  }

  /**
   * @param {Kind} kind
   * @param {KeyboardEvent} event
   */
  key(kind, { key, shiftKey, altKey }) {
    const { editor, lab, place } = this;
    if (key === "Escape") editor.set({ tool: "select" });
    else if (key === "Enter") {
      editor.rewind();
      const spot = this.spotAt(kind, lab.camera.project(place), editor.snaps);
      this.click(kind, spot.mover ? spot : { point: place }, editor.snaps);
    } else if (key === "]" || key === "[") {
      const movers = moversOf(editor.scene);
      const index = movers.findIndex(({ position }) => String(position) === String(place));
      const next = movers.at(key === "]" ? (index + 1) % movers.length : Math.max(index, 0) - 1);
      this.cursor = next?.position;
      if (next) lab.announce(labelOf(editor.scene, next));
    } else if (Object.hasOwn(DIRECTIONS, key) && !altKey) {
      this.cursor = tidy(add(place, DIRECTIONS[key], snapStep(lab.camera) / (shiftKey ? 5 : 1)));
      lab.announce(vectorReading(this.cursor, "m"));
    } else return false;
    return true;
  }

  /** @param {import("../../core/pen.js").Pen} pen */
  draw(pen) {
    const byKeys = this.cursor !== undefined || this.lab.stage.canvas.matches(":focus:not(.by-pointer)");
    const at = byKeys ? pen.project(this.place) : this.hovering;
    if (byKeys && at) drawCursor(pen, at);
    if (this.drag && this.kind !== "force") drawDrag(pen, this.drag, this.kind === "box");
    if (!this.first) return;
    pen.circle(pen.project(this.first.point), 5, { color: "accent" });
    if (at) pen.line([pen.project(this.first.point), at], { color: "accent", dash: [4, 5] });
  }
}

/** @param {Editor} editor */
export function placing(editor) {
  const { lab } = editor;
  const placer = new Placer(editor);
  let tool = editor.tool;
  editor.on("state", () => {
    if (tool !== editor.tool) Object.assign(placer, { first: undefined, cursor: undefined, hovering: undefined });
    tool = editor.tool;
  });
  editor.on("scene", () => Object.assign(placer, { first: undefined }));
  lab.stage.addOverlay("over", (pen) => placer.kind && placer.draw(pen));
  lab.input.add({
    priority: 50,
    hover({ at }) {
      placer.hovering = at;
      if (placer.first) lab.redraw();
      return placer.kind && "crosshair";
    },
    press: (pointer) => (placer.kind && pointer.event.button === 0 ? placer.press(placer.kind, pointer) : undefined),
    key: (event) => placer.kind && !event.metaKey && (!event.ctrlKey || event.altKey) && placer.key(placer.kind, event),
  });
}
