// What wasm-bindgen's script defines. The functions are exported by `src/ui/platform/browser/`.
declare const wasm_bindgen: {
  (options: { module_or_path: WebAssembly.Module }): Promise<unknown>;
  start(): void;
  wake(): void;
  serve(name: string, message: Uint8Array): Uint8Array<ArrayBuffer>;
  simulate(battle: string, red: string, blue: string, seed: number, games: number): string;
};

type Bytes = Uint8Array<ArrayBuffer>;
/** The same for `web/unpack/`. */
type Unpacker = {
  (options: { module_or_path: Bytes }): Promise<unknown>;
  unpack(base64: string, length: number): Bytes;
};
type ToWorker =
  | { module: WebAssembly.Module }
  | { serve: [string, Bytes] }
  | { simulate: Parameters<typeof wasm_bindgen.simulate> };
type FromWorker = { progress: number } | { reply: Bytes | string } | { failure: string };
