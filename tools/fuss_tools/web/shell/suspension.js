// Suspends MicroPython's whole call stack when Python calls time.time(), and resumes it at the
// next step. The binary has been through Binaryen's Asyncify for that.

const LOCALS_SIZE = 64 << 10;

/**
 * @param {WebAssembly.Module} binary
 * @param {{env: WebAssembly.ModuleImports}} imports
 */
export async function instantiateSuspendable(binary, imports) {
  /** @type {"running" | "unwinding" | "suspended" | "rewinding"} */
  let state = "running";
  let locals = 0;

  /** @type {number[]} the C stack's top at each `invoke` that is under way */
  const marks = [];
  let marksRewound = 0;
  /** @type {((...all: number[]) => number)[]} the table never changes, and is slow to ask */
  const entries = [];

  /**
   * Calls what may raise an exception. Emscripten's own would mark the stack anew at each rewind,
   * where it is deepest, and so lose a part of it with every exception that is caught.
   * @param {number} entry
   * @param {number[]} values
   */
  function invoke(entry, ...values) {
    if (state !== "rewinding") marks.push(wasm.emscripten_stack_get_current());
    const mark = marks[state === "rewinding" ? marksRewound++ : marks.length - 1];
    try {
      return (entries[entry] ??= wasm.__indirect_function_table.get(entry))(...values);
    } catch (thrown) {
      if (typeof thrown !== "number") throw thrown; // a number stands for a longjmp
      wasm._emscripten_stack_restore(mark);
      wasm.setThrew(1, 0);
      return 0;
    } finally {
      if (state !== "unwinding") marks.pop();
    }
  }

  function suspendOrResume() {
    if (state === "rewinding") wasm.asyncify_stop_rewind();
    else wasm.asyncify_start_unwind(locals);
    state = state === "rewinding" ? "running" : "unwinding";
    return 0;
  }

  imports.env.mp_js_time_ms = suspendOrResume;
  for (const name of Object.keys(imports.env)) {
    if (name.startsWith("invoke_")) imports.env[name] = invoke;
  }
  const instance = await WebAssembly.instantiate(binary, imports);
  const wasm = /** @type {Exports} */ (/** @type {unknown} */ (instance.exports));

  /**
   * @param {() => void} call which never ends
   * @param {(size: number) => number} reserve memory, to hold all that a suspended call points to
   * @returns a function that takes the call as far as its next suspension
   */
  function makeStepper(call, reserve) {
    const stackBase = wasm.emscripten_stack_get_base();
    locals = reserve(LOCALS_SIZE + stackBase - wasm.emscripten_stack_get_end());
    const stackCopy = locals + LOCALS_SIZE;
    new Uint32Array(wasm.memory.buffer, locals).set([locals + 8, stackCopy]);
    return () => {
      if (state === "suspended") {
        [state, marksRewound] = ["rewinding", 0];
        wasm.asyncify_start_rewind(locals);
      }
      call();
      if (state !== "unwinding") throw new Error("the firmware has ended");
      wasm.asyncify_stop_unwind();
      state = "suspended";
      const stackTop = wasm.emscripten_stack_get_current();
      new Uint8Array(wasm.memory.buffer).copyWithin(stackCopy, stackTop, stackBase);
    };
  }

  return { instance, wasm, makeStepper };
}
