// A problem's moments, as "when … then …", and the end of its run.

import { isSensor, moversOf, touchablesOf } from "../../arrange/things.js";
import { t } from "../../strings/index.js";
import { choiceRow, editRow, formulaRow, textRow } from "../formulas/rows.js";
import { checkUnused, nameOf, unusedName, withName } from "../model/names.js";
import { choicesOf } from "../model/scene.js";
import { group } from "../panel/form.js";
import { Fields, flag, note, number } from "../panel/rows.js";
import { actionRows } from "./actions.js";

/** @import { Document, Editor } from "../editor.js" */
/** @import { Rows } from "../panel/controls.js" */

const CONTACTS = /** @type {const} */ (["impact", "contact", "separation", "slip", "stick", "enter", "leave"]);
const AT_A_SENSOR = ["enter", "leave"];
const WITH_ANYTHING = ["impact", "contact", ...AT_A_SENSOR];
const FIRST_CONDITION = "t >= 1 s";

/** In seconds. */
const FIRST_DURATION = 2;

/** The kind of contact and its things, if a condition is no more than one. @type {(editor: Editor, when: string) => { call: string, ids: number[] } | undefined} */
function contactIn(editor, when) {
  const uses = editor.lab.session.engine.namesIn(when);
  const bare = uses.reduceRight((text, { start, end }) => text.slice(0, start) + text.slice(end), when);
  const call = /^(\w+)\(,?\)$/.exec(bare.replace(/\s/g, ""))?.[1];
  const ids = uses.flatMap(({ name }) => editor.start.find(name) ?? []);
  return call && CONTACTS.some((each) => each === call) && ids.length === uses.length ? { call, ids } : undefined;
}

/**
 * Menus that write a contact, and the condition itself, to type over.
 * @param {Editor} editor
 * @param {{ label: string, when: string, path: string, put: (document: Document, when: string) => void }} condition
 * @returns {Rows}
 */
export function conditionRows(editor, { label, when, path, put }) {
  const { scene } = editor;
  const { engine } = editor.lab.session;
  const contact = contactIn(editor, when);
  const touchables = touchablesOf(scene);
  /** @type {(call: string, a?: number, b?: number) => void} */
  const write = (call, a = moversOf(scene).find(({ fixed }) => !fixed)?.id, b = undefined) =>
    editor.restate((document) => {
      if (!call) return put(document, FIRST_CONDITION);
      const others = touchables.filter(({ id }) => id !== a);
      const needsOther = !WITH_ANYTHING.includes(call);
      const other = b ?? (needsOther ? others.at(-1)?.id : undefined);
      if (a === undefined || (needsOther && other === undefined)) throw new Error(t("moment.needsThing"));
      const names = [a, other ?? []].flat().map((id) => engine.writeName(nameOf(document, id), "thing"));
      put(document, `${call}(${names.join(", ")})`);
    });
  const [a, b] = contact?.ids ?? [];
  /** @type {[string, string][]} */
  const kinds = CONTACTS.map((call) => [call, t(`moment.${call}`)]);
  const ropes = scene.joints.filter(({ type }) => type === "rope" || type === "string");
  /** @type {[string, string][]} */
  const anything = WITH_ANYTHING.includes(contact?.call ?? "") ? [["", t("moment.anything")]] : [];
  if (contact?.call === "impact") anything.push(...choicesOf(scene, ropes, b));
  /** @param {string} call */
  const choose = (call) => {
    if (!AT_A_SENSOR.includes(call)) return write(call, a, b);
    const sensors = touchables.filter(isSensor).map(({ id }) => id);
    if (sensors.length === 0) throw new Error(t("moment.needsSensor"));
    if (sensors.some((id) => id === a || id === b)) return write(call, a, b);
    const thing = a ?? moversOf(scene).find((mover) => !mover.fixed && !isSensor(mover))?.id;
    return thing === undefined ? write(call, sensors[0]) : write(call, thing, sensors[0]);
  };
  return [
    choiceRow(label, contact?.call ?? "", [["", t("moment.holds")], ...kinds], choose),
    contact &&
      choiceRow(t("action.thing"), String(a), choicesOf(scene, touchables, a), (id) =>
        write(contact.call, Number(id), Number(id) === b ? a : b),
      ),
    contact &&
      choiceRow(
        t("moment.with"),
        String(b ?? ""),
        [
          ...anything,
          ...choicesOf(
            scene,
            touchables.filter(({ id }) => id !== a),
            b,
          ),
        ],
        (id) => write(contact.call, a, Number(id) || undefined),
      ),
    formulaRow(editor, { label: t("moment.condition"), stated: when, path, put }),
  ];
}

/** @type {(editor: Editor, index: number) => Rows[number]} */
function momentCard(editor, index) {
  const { engine } = editor.lab.session;
  /** @param {Document} document */
  const own = (document) => Object(document.moments)[index];
  const { name, when, repeat } = own(editor.stated);
  /** @param {string} to */
  const rename = (to) =>
    editor.restate((document) =>
      withName(engine, document, { role: "value", from: name, to }, (next) => {
        own(next).name = to || undefined;
      }),
    );
  return group(
    "card",
    name ?? t("moment.number", { number: index + 1 }),
    textRow(t("editor.name"), name, rename),
    ...conditionRows(editor, {
      label: t("moment.when"),
      when,
      path: `moments[${index}].when`,
      put: (document, when) => void Object.assign(own(document), { when }),
    }),
    flag(t("moment.repeat"), Boolean(repeat), (isOn) =>
      editor.restate((document) => void Object.assign(own(document), { repeat: isOn || undefined })),
    ),
    ...actionRows(editor, index),
    editRow(editor, t("moment.remove"), "close", (document) => {
      document.moments?.splice(index, 1);
      if (name) checkUnused(engine, document, "value", name);
    }),
  );
}

/** @type {(editor: Editor) => Rows} */
export function durationRows(editor) {
  const { duration } = editor.scene;
  /** @param {number | undefined} seconds */
  const set = (seconds) => editor.restate((document) => ({ ...document, duration: seconds }));
  return [
    flag(t("moment.timed"), duration !== undefined, (isOn) => set(isOn ? FIRST_DURATION : undefined)),
    duration !== undefined && number(t("moment.duration"), "s", duration, set, new Fields(editor).at("duration")),
  ];
}

/** @type {(editor: Editor) => Rows} */
export function momentRows(editor) {
  const { moments = [] } = editor.stated;
  return [
    moments.length === 0 && note(t("moment.note")),
    ...moments.map((_, index) => momentCard(editor, index)),
    editRow(editor, t("moment.add"), "plus", (document) => {
      document.moments = [
        ...moments,
        { name: unusedName(document, "moment"), when: FIRST_CONDITION, repeat: false, do: [] },
      ];
    }),
    ...durationRows(editor),
  ];
}
