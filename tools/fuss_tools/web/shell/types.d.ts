/** From `fuss_tools.web.page._shell_facts`. */
interface Facts {
  chip: object;
  ledCount: number;
  saveSize: number;
  languages: { code: string; words: Record<string, string> }[];
  lossTexts: [kind: number, name: string][];
}

/** chip/machine.py. Bytes travel as hexadecimal. */
interface Machine {
  allow(ms: number): void;
  set_button(pin: string, down: boolean): void;
  touch(x: number, y: number): void;
  type(character: string, isAlsoAButton: boolean): boolean;
  describe(): void;
  save(): string;
  load_error(save: string): string;
  losses_to(save: string): string;
  is_damaged(save: string): boolean;
  restart_with(save: string): void;
  load(save: string): void;
  follow_link(pairs: string, whole: string): string;
  share(): void;
}

/** chip/shell.pyi. */
interface Shell {
  facts: string;
  paint(address: number, left: number, top: number, right: number, bottom: number): void;
  describe(text: string): void;
  set_backlight(brightness: number): void;
  set_leds(rgb: string): void;
  set_tone(hertz: number): void;
  set_language(number: number): void;
  random_byte(): number;
  store(save: string): void;
  set_achievements(count: number): void;
  remember(name: string, value: string): void;
  recall(name: string): string;
  language(): number;
  say(name: string, ...values: (string | number)[]): string;
  wants_less_motion(): boolean;
  today(): string;
  address(): string;
  is_hosted(): boolean;
  set_link_waits(waits: boolean): void;
  drop_link(): void;
  set_can_share(can: boolean): void;
  share(text: string): void;
  halt(traceback: string): void;
}

/** Those of the binary's own exports that the shell calls. */
interface Exports {
  memory: WebAssembly.Memory;
  __indirect_function_table: WebAssembly.Table;
  malloc(size: number): number;
  emscripten_stack_get_base(): number;
  emscripten_stack_get_end(): number;
  emscripten_stack_get_current(): number;
  _emscripten_stack_restore(top: number): void;
  setThrew(threw: number, value: number): void;
  proxy_c_to_js_has_attr(object: number, name: number): number;
  asyncify_start_unwind(data: number): void;
  asyncify_stop_unwind(): void;
  asyncify_start_rewind(data: number): void;
  asyncify_stop_rewind(): void;
}

declare module "micropython" {
  export function loadMicroPython(options: {
    heapsize: number;
    pystack: number;
    stdout(line: string): void;
    instantiateWasm(
      imports: { env: WebAssembly.ModuleImports },
      done: (instance: WebAssembly.Instance) => void,
    ): void;
  }): Promise<{
    FS: { mkdirTree(path: string): void; writeFile(path: string, content: Uint8Array): void };
    registerJsModule(name: string, module: object): void;
    pyimport(name: "fuss_tools.web.chip.machine"): {
      machine: Machine & { _ref: number; reserve(size: number): number };
    };
  }>;
}
