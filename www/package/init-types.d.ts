/** `WebAssembly.Module`, in a project whose libraries declare it. Node's types do not. */
type CompiledModule = typeof globalThis extends { WebAssembly: { Module: { prototype: infer Module } } }
  ? Module & object
  : never;

/** The engine's `.wasm` file: its address, a response for it, its bytes, or the module compiled from it. */
export type InitInput = string | URL | Response | ArrayBuffer | Uint8Array | CompiledModule;

export interface InitOutput {
  /** The memory that all worlds share. */
  readonly memory: { readonly buffer: ArrayBuffer };
}

/**
 * Starts the engine, by default from the package's own `.wasm` file. Calls that come later or at the same time share
 * the first one's result. A call that failed may be tried again.
 */
export declare function init(
  source?: InitInput | Promise<InitInput> | { module_or_path: InitInput | Promise<InitInput> },
): Promise<InitOutput>;
