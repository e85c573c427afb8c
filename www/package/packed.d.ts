/** The build fills this in. */
declare const PACKED_WASM: string;
