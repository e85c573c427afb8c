// The "then" of a moment: one group of rows for each of its actions.

import { find, isMover, LISTS, listIndex, moversOf, thingsOf } from "../../arrange/things.js";
import { fieldsOf, stateOf } from "../../controls/fields.js";
import { namesRow } from "../../kinds/parts/group-rows.js";
import { t } from "../../strings/index.js";
import { Bindings } from "../formulas/binding.js";
import { choiceRow, textRow } from "../formulas/rows.js";
import { evaluated } from "../formulas/speller.js";
import { nameOf, withName } from "../model/names.js";
import { choicesOf, freeName } from "../model/scene.js";
import { group } from "../panel/form.js";
import { flag, note, number, vector } from "../panel/rows.js";

/** @import { Thing } from "../../arrange/things.js" */
/** @import { Vec3 } from "../../core/vector.js" */
/** @import { Path } from "../formulas/binding.js" */
/** @import { Document, Editor } from "../editor.js" */
/** @import { Row, Rows } from "../panel/controls.js" */

/** @typedef {Record<string, unknown>} Action */

/** What an action can change, of the fields that a thing has. */
const CHANGEABLE = /** @type {const} */ ([
  "velocity",
  "angularVelocity",
  "position",
  "mass",
  "force",
  "torque",
  "stiffness",
  "damping",
  "restLength",
  "length",
  "motor",
  "drag",
  "material",
  "fixed",
  "sensor",
  "groups",
  "ignores",
]);

/** One action of one moment, and the rows for its parts. */
class Slot {
  /**
   * @param {Editor} editor
   * @param {Path} path
   */
  constructor(editor, path) {
    this.editor = editor;
    this.path = path;
    this.bindings = new Bindings(editor);
  }

  /** @param {Path} path */
  stated(...path) {
    return this.bindings.stated([...this.path, ...path]);
  }

  /** @type {(path: Path, make: (document: Document) => unknown) => void} */
  put(path, make) {
    this.editor.restate((document) => this.bindings.put(document, [...this.path, ...path], make(document)));
  }

  /** The id of the thing that is named at a path. @param {Path} path */
  idAt(...path) {
    const reference = this.stated(...path);
    return typeof reference === "string" ? this.editor.start.find(reference) : Number(reference) || undefined;
  }

  /**
   * A menu of things. One that only another action adds is listed too.
   * @param {string} label
   * @param {Path} path
   * @param {Thing[]} things
   * @param {{ none?: string, change?: (id: number) => void }} options
   */
  thing(label, path, things, { none, change } = {}) {
    const id = this.idAt(...path);
    const value = String(id ?? this.stated(...path) ?? "");
    /** @type {[string, string][]} */
    const others = id === undefined && value ? [[value, value]] : [];
    if (none) others.push(["", none]);
    return choiceRow(label, value, [...others, ...choicesOf(this.editor.scene, things, id)], (chosen) =>
      change
        ? change(Number(chosen))
        : this.put(path, (document) => (chosen ? nameOf(document, Number(chosen)) : undefined)),
    );
  }

  /** What a number would be if the moment came at the start. @param {Path} path */
  #present(path) {
    const stated = this.stated(...path) ?? 0;
    return Number(
      typeof stated === "string" ? evaluated(this.editor, stated, String(this.stated("set") ?? ""))?.value : stated,
    );
  }

  /** @type {(label: string, unit: string, ...path: Path) => Row} */
  number(label, unit, ...path) {
    const binding = this.bindings.at(...this.path, ...path);
    return number(label, unit, this.#present(path), (value) => this.put(path, () => value), binding);
  }

  /** @type {(label: string, unit: string, ...path: Path) => Row} */
  vector(label, unit, ...path) {
    const present = /** @type {Vec3} */ ([0, 1, 2].map((axis) => this.#present([...path, axis]) || 0));
    return vector(label, unit, present, (value) => this.put(path, () => value), [this.bindings, ...this.path, ...path]);
  }
}

/** @type {(editor: Editor, id: number) => (typeof CHANGEABLE)[number][]} */
function changeableOf({ start }, id) {
  const own = new Set(fieldsOf(start, id).map(({ field }) => field.split(".")[0]));
  const state = stateOf(start, id);
  if ("fixed" in state) own.add("fixed");
  if ("shape" in state) own.add("sensor");
  if (["plane", "particle", "body", "surface"].includes(start.get(id).kind)) own.add("groups").add("ignores");
  return CHANGEABLE.filter((key) => own.has(key));
}

/** An action that so far changes a field to what it is. @type {(editor: Editor, document: Document, id: number, key?: string) => Action} */
function setting(editor, document, id, key = changeableOf(editor, id)[0]) {
  const value = new Bindings(editor, id).stated([key]) ?? stateOf(editor.start, id)[key];
  return { set: nameOf(document, id), fields: { [key]: key === "fixed" || key === "sensor" ? !value : (value ?? []) } };
}

/** @type {(slot: Slot, id: number, key: string) => Rows} */
function fieldRows(slot, id, key) {
  const stated = slot.stated("fields", key);
  /** @param {unknown} value */
  const put = (value) => slot.put(["fields", key], () => value);
  if (key === "fixed" || key === "sensor") return [flag(t(`action.field.${key}`), Boolean(stated), put)];
  if (key === "groups" || key === "ignores") return [namesRow(t("action.becomes"), [stated].flat().map(String), put)];
  const known = fieldsOf(slot.editor.start, id).filter(({ field }) => field.split(".")[0] === key);
  if (known[0]?.field.endsWith(".x")) return [slot.vector(t("action.becomes"), known[0].unit, "fields", key)];
  return known.map(({ field, label, unit }) => slot.number(label, unit, "fields", ...field.split(".")));
}

/** An action that adds a copy of a thing, a little above it. @type {(document: Document, scene: Editor["scene"], id: number) => Action} */
function copying(document, scene, id) {
  const thing = /** @type {import("../../arrange/things.js").Mover} */ (find(scene, id));
  const { id: _, ...stated } = Object(find(/** @type {never} */ (document), id));
  const named = JSON.stringify(document.moments);
  let name = freeName(scene, nameOf(document, id));
  while (named.includes(JSON.stringify(name))) name += "′";
  const position = thing.position.with(2, thing.position[2] + 1);
  return { add: { [LISTS[listIndex(scene, thing)]]: [{ ...stated, name, position }] } };
}

/** The list of what an action adds, if that is one thing. @param {Action} action */
function addedBy({ add }) {
  const lists = Object.entries(Object(add)).filter(([, list]) => list?.length > 0);
  return lists.length === 1 && lists[0][1].length === 1 ? lists[0][0] : undefined;
}

/**
 * @typedef {object} Kind
 * @property {(action: Action) => unknown} is
 * @property {(editor: Editor, document: Document, ids: number[]) => Action} make From the free things, the likeliest first.
 * @property {(slot: Slot) => Rows} rows
 */

/** @satisfies {Record<string, Kind>} */
const KINDS = {
  stop: { is: (action) => action.stop, make: () => ({ stop: true }), rows: () => [] },
  set: {
    is: (action) => action.set,
    make: (editor, document, [id]) => setting(editor, document, id),
    rows(slot) {
      const { editor } = slot;
      const [id, keys] = [slot.idAt("set"), Object.keys(Object(slot.stated("fields")))];
      /** @type {(id: number, key?: string) => void} */
      const change = (id, key) => slot.put([], (document) => setting(editor, document, id, key));
      const things = thingsOf(editor.scene)
        .slice(0, 300)
        .filter((thing) => changeableOf(editor, thing.id).length > 0);
      const menu = slot.thing(t("action.thing"), ["set"], things, { change });
      if (id === undefined) return [menu];
      /** @type {[string, string][]} */
      const fields = changeableOf(editor, id).map((key) => [key, t(`action.field.${key}`)]);
      return [
        menu,
        choiceRow(t("action.field"), keys[0] ?? "", fields, (key) => change(id, key)),
        ...keys.flatMap((key) => fieldRows(slot, id, key)),
      ];
    },
  },
  impulse: {
    is: (action) => action.impulse,
    make: (_, document, [id]) => ({ impulse: [1, 0, 0], on: nameOf(document, id) }),
    rows: (slot) => [
      slot.thing(t("action.thing"), ["on"], moversOf(slot.editor.scene)),
      slot.vector(t("action.impulse.size"), "N·s", "impulse"),
      slot.thing(t("action.from"), ["from"], moversOf(slot.editor.scene), { none: t("action.outside") }),
      flag(t("action.offCentre"), Boolean(slot.stated("point")), (isOff) =>
        slot.put(["point"], () => (isOff ? Object(find(slot.editor.scene, slot.idAt("on"))).position : undefined)),
      ),
      Boolean(slot.stated("point")) && slot.vector(t("action.point"), "m", "point"),
    ],
  },
  remove: {
    is: (action) => action.remove,
    make: ({ scene }, document, [id]) => ({
      remove: nameOf(document, [...scene.joints, ...scene.springs][0]?.id ?? id),
    }),
    rows: (slot) => [slot.thing(t("action.thing"), ["remove"], thingsOf(slot.editor.scene))],
  },
  join: {
    is: (action) => addedBy(action) === "joints" && Object(action.add).joints[0].type === "weld",
    make: (_, document, [a, b]) => ({
      add: { joints: [{ type: "weld", a: nameOf(document, a), b: b && nameOf(document, b) }] },
    }),
    rows: (slot) => [
      slot.thing(t("action.thing"), ["add", "joints", 0, "a"], moversOf(slot.editor.scene)),
      slot.thing(t("action.to"), ["add", "joints", 0, "b"], moversOf(slot.editor.scene), {
        none: t("editor.theWorld"),
      }),
    ],
  },
  add: {
    is: (action) => action.add,
    make: ({ scene }, document, [id]) => copying(document, scene, id),
    rows(slot) {
      const { editor } = slot;
      const list = addedBy(Object(slot.stated()));
      if (list !== "particles" && list !== "bodies") return [note(t("action.asText"))];
      const path = ["add", list, 0];
      const from = /** @type {string | undefined} */ (slot.stated(...path, "name"));
      /** @param {string} to */
      const rename = (to) =>
        editor.restate((document) =>
          withName(editor.lab.session.engine, document, { role: "thing", from, to }, (next) =>
            slot.bindings.put(next, [...slot.path, ...path, "name"], to || undefined),
          ),
        );
      const models = choicesOf(editor.scene, moversOf(editor.scene));
      return [
        choiceRow(t("action.like"), "", [["", "…"], ...models], (id) =>
          slot.put([], (document) => copying(document, editor.scene, Number(id))),
        ),
        textRow(t("editor.name"), from, rename),
        slot.stated(...path, "mass") !== undefined && slot.number(t("slider.mass"), "kg", ...path, "mass"),
        slot.vector(t("slider.position"), "m", ...path, "position"),
        slot.vector(t("slider.velocity"), "m/s", ...path, "velocity"),
      ];
    },
  },
};

const NAMES = /** @type {(keyof typeof KINDS)[]} */ (Object.keys(KINDS));

/**
 * The last menu always says "nothing", and adds an action when it is changed.
 * @type {(editor: Editor, index: number) => Rows}
 */
export function actionRows(editor, index) {
  const actions = /** @type {Action[]} */ (editor.stated.moments?.[index].do ?? []);
  /** @type {[string, string][]} */
  const choices = NAMES.map((name) => [name, t(`action.${name}`)]);
  return [...actions, {}].map((action, at) => {
    const name = NAMES.find((each) => KINDS[each].is(action));
    /** @param {string} chosen */
    const choose = (chosen) =>
      editor.restate((document) => {
        const likely = [editor.selected ?? [], moversOf(editor.scene)].flat().filter(isMover);
        const ids = [...new Set(likely.toSorted((a, b) => Number(a.fixed) - Number(b.fixed)).map(({ id }) => id))];
        if (chosen && chosen !== "stop" && ids.length === 0) throw new Error(t("moment.needsThing"));
        const made = chosen ? [Reflect.get(KINDS, chosen).make(editor, document, ids)] : [];
        Object.assign(Object(document.moments)[index], { do: actions.toSpliced(at, 1, ...made) });
      });
    return group(
      "rows",
      t("action.number", { number: at + 1 }),
      choiceRow(t(at ? "action.next" : "action.first"), name ?? "", [["", t("action.none")], ...choices], choose),
      ...(name ? KINDS[name].rows(new Slot(editor, ["moments", index, "do", at])) : []),
    );
  });
}
