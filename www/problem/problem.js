// The problem that a lab's scene sets: it gives the scene one student's numbers, and works out their answers.
//
// Questions are about the scene as it was dealt. Sliders change the run on the stage and never an answer, so the
// teacher's key holds whatever a student tries.

import { atStart, LISTS } from "../arrange/things.js";
import { Emitter } from "../core/emitter.js";
import { frameScene } from "../core/framing.js";
import { partOf } from "../document/check.js";
import { Task } from "../run/task.js";
import { messageOf } from "../ui/dom.js";
import { dealt } from "./draws.js";
import { needsOf, termsOf, verdictOn } from "./marking.js";
import { outcomeOf } from "./outcome.js";
import { awaitedIn, filled } from "./prose.js";
import { assignedSeed, keepSeed, ownSeed } from "./seed.js";

/** @import { Evaluation } from "../../pkg/kinelab.js" */
/** @import { Lab } from "../core/lab.js" */
/** @import { Scene, World } from "../core/session.js" */
/** @import { Question } from "../document/questions.js" */

/**
 * @typedef {object} Attempt How far a student has got with a question.
 * @property {"open" | "right" | "shown"} state The last is for one whose solution they asked for. Only "open" ever changes.
 * @property {number} [value] Their latest answer in SI, or the time at which they reached a goal.
 */

/**
 * @typedef {object} Posed A question, as one student has it.
 * @property {Question} question
 * @property {string} text
 * @property {string} hint
 * @property {string[]} needs Formulas to read at the end of the run.
 * @property {import("./marking.js").Terms} [terms] Of one that asks for a number.
 * @property {number} [moment] Of a goal: its place among the scene's moments.
 * @property {Attempt} attempt
 * @property {string} [fault] Why it cannot be asked.
 */

/** The parts of a scene that a student can change. */
const GIVENS = /** @type {const} */ ([...LISTS, "parameters", "gravity", "material"]);

/** A scene that has a goal as a moment, so that no step can pass over it. @type {(scene: Scene, goal: string) => Scene} */
export const withGoal = (scene, goal) =>
  scene.moments?.some(({ when }) => when === goal)
    ? scene
    : { ...scene, moments: [...(scene.moments ?? []), { when: goal }] };

/**
 * @typedef {object} ProblemEvents
 * @property {[]} deal There are new questions, or new numbers.
 * @property {[]} change
 */

/** @extends {Emitter<ProblemEvents>} */
export class Problem extends Emitter {
  statement = "";
  /** @type {Posed[]} */
  questions = [];
  /** @type {string | undefined} Only if the scene draws numbers. */
  seed;
  /** @type {string | undefined} Why the problem cannot be set. */
  fault;
  /** @type {Map<string, Evaluation> | undefined} */
  outcome;
  /** @type {string | undefined} Why there is no outcome. */
  failure;
  /** Whether any text has a blank that only the outcome can fill. */
  waits = false;
  /** A set shows the seed itself, once for all its problems. */
  isInSet = false;
  #lab;
  #task;
  /** @type {Scene} As it was written. */
  #authored;
  /** @type {Scene} With the student's numbers. */
  #scene;

  /** @param {Lab} lab */
  constructor(lab) {
    super();
    const { session } = lab;
    this.#lab = lab;
    this.#task = new Task(
      (slice) => lab.guard(slice),
      () => this.#mark(),
    );
    this.#authored = this.#scene = session.scene;
    session.on("load", ({ isReset }) => {
      if (isReset) return this.emit("change");
      this.#authored = session.scene;
      this.deal();
    });
    session.on("change", () => this.emit("change"));
    session.on("step", (events) => this.questions.length > 0 && this.#hear(events));
    lab.on("dispose", () => this.#task.stop());
    this.deal();
  }

  /** From 0 to 1, while the answers are being worked out. */
  get progress() {
    return this.#task.progress;
  }

  /** Whether the scene on the stage is no longer the one that the questions are about. */
  get isAltered() {
    return GIVENS.some((key) => this.#lab.session.scene[key] !== this.#scene[key]);
  }

  /** Whether all that has been changed is a guess at an unknown. */
  get isGuessed() {
    const [{ parameters = {} }, { parameters: own = {}, solve }] = [this.#lab.session.scene, this.#scene];
    const changed = Object.keys(own).filter((name) => String(own[name]) !== String(parameters[name]));
    return changed.length > 0 && changed.every((name) => Object.hasOwn(solve?.vary ?? {}, name));
  }

  /**
   * The scene to pass on. Untouched, it is the problem, which gives whoever opens it their own numbers. Once a student
   * has changed it, it is their attempt, and keeps theirs.
   * @returns {Scene}
   */
  get shared() {
    const { scene } = this.#lab.session;
    if (this.#scene === this.#authored) return scene;
    const { draws, ...view } = Object(scene.view);
    return this.isAltered
      ? { ...scene, moments: this.#authored.moments, view }
      : { ...this.#authored, view: scene.view };
  }

  /** Puts the problem's own scene on the stage. */
  restore() {
    const { session } = this.#lab;
    session.pause();
    session.load({ ...this.#scene, view: session.scene.view }, { isReset: true });
  }

  /** Goes on from a student's earlier work. The attempts are changed in place as they go on. @param {Attempt[]} attempts */
  resume(attempts) {
    for (const [index, posed] of this.questions.entries()) posed.attempt = attempts[index] ?? posed.attempt;
    this.emit("deal");
    if (attempts.some(({ value }) => value !== undefined)) this.work();
  }

  /** Takes an answer, and marks it as soon as it can. @type {(posed: Posed, value: number) => void} */
  handIn({ attempt }, value) {
    attempt.value = value;
    this.work();
    this.#mark();
  }

  /** @param {Posed} posed */
  giveUp({ attempt }) {
    if (attempt.state === "open") attempt.state = "shown";
    this.emit("change");
  }

  /** Nothing, until there is both an answer and a measurement. @param {Posed} posed */
  verdictFor({ question, terms, attempt: { value } }) {
    const measured = "answer" in question ? this.outcome?.get(question.answer)?.value : undefined;
    return terms && value !== undefined && typeof measured === "number" ? verdictOn(value, measured, terms) : undefined;
  }

  #mark() {
    for (const posed of this.questions)
      if (posed.attempt.state === "open" && this.verdictFor(posed) === "right") posed.attempt.state = "right";
    this.emit("change");
  }

  /** @param {string} seed */
  choose(seed) {
    keepSeed(seed);
    this.deal();
  }

  /** Sets the problem afresh. */
  deal() {
    const { session, element } = this.#lab;
    const [questions, draws] = [partOf(session.view, "questions"), partOf(session.view, "draws")];
    this.#task.stop();
    Object.assign(this, {
      statement: "",
      questions: [],
      waits: false,
      outcome: undefined,
      failure: undefined,
      fault: draws.fault,
    });
    this.seed = draws.value?.length ? (assignedSeed(element) ?? ownSeed()) : undefined;
    this.#scene = this.#authored;
    try {
      this.#scene = dealt(session.engine, this.#authored, draws.value ?? [], this.seed ?? "");
      if (!this.fault) this.#state();
      if (questions.value?.length && !this.fault) this.questions = this.#posed(questions.value);
      if (this.#scene !== this.#authored) {
        this.restore();
        frameScene(this.#lab);
      }
    } catch (error) {
      Object.assign(this, { questions: [], fault: messageOf(error) });
    }
    this.fault ??= questions.fault;
    this.emit("deal");
    if (this.waits) this.work();
  }

  /** Fills in the statement, and gives the formulas that it needs from the end of the run. */
  #state() {
    const { engine, view } = this.#lab.session;
    const { value: text, fault } = partOf(view, "statement");
    if (fault) throw new Error(fault);
    if (!text) return [];
    return atStart(engine, this.#scene, (start) => {
      this.statement = filled(engine, start, text, this.outcome);
      const needs = awaitedIn(engine, start, text);
      this.waits ||= needs.length > 0;
      return needs;
    });
  }

  /** @type {(questions: Question[]) => Posed[]} */
  #posed(questions) {
    const { engine } = this.#lab.session;
    return atStart(engine, this.#scene, (start) =>
      questions.map((question, index) => {
        /** @type {Attempt} */
        const attempt = { state: "open" };
        try {
          const posed = { question, attempt, needs: needsOf(engine, start, question), ...this.#words(start, question) };
          this.waits ||= awaitedIn(engine, start, `${question.text} ${question.hint}`).length > 0;
          if ("answer" in question) return { ...posed, terms: termsOf(engine, start, question) };
          const scene = withGoal(this.#scene, question.goal);
          new engine.World(scene).free();
          this.#scene = scene;
          return { ...posed, moment: scene.moments?.findIndex(({ when }) => when === question.goal) };
        } catch (error) {
          const fault = `view.questions[${index}]: ${messageOf(error).replace(/^(formula|moments\S*): /, "")}`;
          return { question, attempt, needs: [], text: question.text, hint: "", fault };
        }
      }),
    );
  }

  /** @type {(start: World, question: Question) => Pick<Posed, "text" | "hint">} */
  #words(start, { text, hint = "" }) {
    const { engine } = this.#lab.session;
    return { text: filled(engine, start, text, this.outcome), hint: filled(engine, start, hint, this.outcome) };
  }

  /** Starts to work out the answers, unless that has been done. `change` tells how it goes. */
  work() {
    const isDue = !this.outcome && !this.failure && this.progress === undefined;
    if (isDue && (this.waits || this.questions.some(({ terms }) => terms))) this.#task.start(this.#working());
  }

  *#working() {
    const { engine } = this.#lab.session;
    try {
      this.outcome = yield* outcomeOf(engine, this.#scene, [
        ...this.#state(),
        ...this.questions.flatMap(({ needs }) => needs),
      ]);
      this.#state();
      atStart(engine, this.#scene, (start) => {
        for (const posed of this.questions) if (!posed.fault) Object.assign(posed, this.#words(start, posed.question));
      });
    } catch (error) {
      this.failure = messageOf(error);
    }
  }

  /** @param {import("../core/session.js").WorldEvents} events */
  #hear(events) {
    for (const posed of this.questions) {
      if (posed.moment === undefined || posed.attempt.state !== "open") continue;
      const time = events.find((event) => event.type === "moment" && event.index === posed.moment)?.time;
      if (time === undefined) continue;
      Object.assign(posed.attempt, { state: "right", value: time });
      this.emit("change");
    }
  }
}

/** @type {WeakMap<Lab, Problem>} */
const problems = new WeakMap();

/** @param {Lab} lab */
export function problemOf(lab) {
  const problem = problems.get(lab) ?? new Problem(lab);
  problems.set(lab, problem);
  return problem;
}
