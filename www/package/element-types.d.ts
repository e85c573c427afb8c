import type { Scene, World, WorldEvent } from "../../pkg/kinelab.js";

/** What a widget tells its host. None of these bubbles. */
export interface KinelabEventMap {
  /** A scene has loaded, and `world` is there. */
  "kinelab-ready": CustomEvent<{ time: number }>;
  "kinelab-play": CustomEvent<{ time: number }>;
  "kinelab-pause": CustomEvent<{ time: number }>;
  /** There is a new `world`, at the start of the scene. */
  "kinelab-reset": CustomEvent<{ time: number }>;
  /** After every step, with the impacts, slips and sticks in it. */
  "kinelab-step": CustomEvent<{ time: number; events: WorldEvent[] }>;
  /** The widget is showing this failure. */
  "kinelab-error": CustomEvent<{ message: string }>;
}

/** A scene, its JSON text or the bytes of a scene file. */
export type SceneSource = Scene | string | Uint8Array | ArrayBuffer;

/** `<kinelab-sim>`, which importing this module defines. */
export declare class KinelabSim extends HTMLElement {
  /** Resolves once the scene has loaded or failed. It is a new promise after `src`, `lesson` or `load`. */
  readonly ready: Promise<void>;
  /** The running world, if there is one. A reset replaces it. */
  readonly world: World | undefined;
  readonly playing: boolean;
  /** Setting it loads afresh, unless the scene says the same as the last one. It comes ahead of `src` and `lesson`. */
  scene: SceneSource | undefined;
  play(): void;
  pause(): void;
  /** Pauses, and takes one step. */
  step(): void;
  /** Goes back to the start of the scene, paused. */
  reset(): void;
  /** Shows what has been changed through `world`. */
  refresh(): void;
  /** Starts afresh on a scene, its JSON text or the bytes of a scene file, and returns `ready`. */
  load(scene: SceneSource): Promise<void>;
}

declare global {
  interface HTMLElementEventMap extends KinelabEventMap {}
  interface HTMLElementTagNameMap {
    "kinelab-sim": KinelabSim;
  }
}

/** What `<kinelab-sim>` takes in JSX, besides what any element does. A listener's name is `on` and the event's. */
export type KinelabSimProps = {
  scene?: SceneSource | undefined;
  src?: string | undefined;
  lesson?: string | undefined;
  experiment?: string | undefined;
  values?: string | undefined;
  seed?: string | number | undefined;
  theme?: "light" | "dark" | undefined;
  predict?: boolean | undefined;
  autoplay?: boolean | undefined;
  standalone?: boolean | undefined;
  ref?: { current: KinelabSim | null } | ((sim: KinelabSim | null) => void) | null | undefined;
} & { [Type in keyof KinelabEventMap as `on${Type}`]?: ((event: KinelabEventMap[Type]) => void) | undefined };

/** A `<div>`'s attributes, found with no import from React, which need not be installed. */
type CommonProps<Elements> = Elements extends { div: infer Props } ? Omit<Props, "ref"> : unknown;

declare module "react" {
  namespace JSX {
    interface IntrinsicElements {
      "kinelab-sim": KinelabSimProps & CommonProps<IntrinsicElements>;
    }
  }
}
