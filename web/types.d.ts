// The contract between the page and its two WASM modules. src/app/bindings.cpp, src/app/browser.cpp and
// src/worker/main.cpp are the other side. A C++ std::string accepts text or bytes.

type Bytes = Uint8Array<ArrayBuffer>;

interface NamedBytes {
  path: string;
  bytes: Bytes;
}

/** What the app asks of the browser. Byte and number arrays are the callee's to keep. */
interface Host {
  jobSlots(): number;
  submitJob(key: string, request: Bytes): void;
  cancelJobs(): void;
  download(file: NamedBytes): void;
  downloadAsPng(svg: NamedBytes): void;
  downloadBundle(name: string, files: NamedBytes[]): void;
  copyText(text: string): void;
  copyLink(view: string, settings: string, addresses: string[]): void;
  showMirror(json: string): void;
  /** The opacities of a letter in a square of `side` pixels, row by row. */
  glyph(codePoint: number, side: number): { advance: number; opacities: Bytes };
  focus(id: string): void;
  setLook(dark: boolean, textScale: number): void;
  open(what: string): void;
  play(sound: Sound): void;
  stop(): void;
  playhead(): number;
  store(manifest: string, inputKeys: string[], title: string): void;
  storeSeparately(): void;
}

interface Sound {
  /** Four numbers a note, by onset: onset (s), sounding length (s), pitch, velocity. */
  notes: Float64Array;
  /** Two numbers a click, by time: time (s), and 1 on a downbeat. */
  clicks: Float64Array;
  from: number;
  to: number;
  /** Where the first pass begins. */
  start: number;
  speed: number;
  loop: boolean;
}

interface App {
  start(host: Host, regularFont: Bytes, boldFont: Bytes, dark: boolean, textScale: number): void;
  /** Returns whether another frame should follow. */
  frame(width: number, height: number, pixelRatio: number): boolean;
  /** Moves the analysis on, whether or not frames are being drawn. Returns whether there is more to do. */
  advance(): boolean;
  restoreGraphics(): void;
  cursor(): string;
  pointerMoved(x: number, y: number, touch: boolean): void;
  pointerPressed(down: boolean, shift: boolean): void;
  pointerLeft(): void;
  wheel(across: number, down: number): void;
  act(id: string, value: number): void;
  focused(id: string): void;
  /** Whether a file is worth reading. One that is not is added without its bytes. */
  wantsFile(path: string, size: number): boolean;
  addFile(path: string, bytes: Bytes, size: number, address: string): void;
  finishAdding(): void;
  /** Opens stored work whose inputs were given to `addStoredInput`. Returns "" or why it cannot. */
  restore(manifest: string): string;
  addStoredInput(key: string, bytes: Bytes): void;
  /** Nothing if the project no longer has that input. */
  inputBytes(key: string): Bytes | undefined;
  applyLink(view: string, settings: string): void;
  writeZip(files: NamedBytes[]): Bytes;
  notify(message: string): void;
  /** What is wrong with keeping the work in the browser; "" if nothing. */
  setStorageFault(message: string): void;
  /** Returns whether the user has pressed Cancel since this lot of files began. */
  setLoading(done: number, total: number): boolean;
  jobProgressed(key: string, share: number): void;
  jobDone(key: string, response: Bytes): void;
  jobFailed(key: string, message: string): void;
  HEAPU8: Uint8Array;
}

interface Analyser {
  runJob(request: Bytes, progress: (share: number) => void): Bytes;
  HEAPU8: Uint8Array;
}

interface ModuleOptions {
  canvas?: HTMLCanvasElement;
  instantiateWasm(imports: WebAssembly.Imports, receive: (instance: WebAssembly.Instance) => void): object;
}

declare module "agogic:app" {
  export default function create(options: ModuleOptions): Promise<App>;
}
declare module "agogic:worker" {
  export default function create(options: ModuleOptions): Promise<Analyser>;
}
/** The address of a file that scripts/bundle.js puts in the site. */
declare module "agogic:asset/*" {
  const address: string;
  export default address;
}
/** A text that scripts/bundle.js puts in the script. */
declare module "agogic:text/*" {
  const text: string;
  export default text;
}
