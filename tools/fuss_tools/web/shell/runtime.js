// Runs firmware that never returns on a MicroPython that cannot block.
//
// Waiting: the binary has been through Asyncify, so its whole call stack can be set aside when
// Python asks for the time of day, and put back for the next step.
//
// Garbage: this MicroPython collects only as the outermost call from JavaScript ends, since it
// cannot search a running stack. It does not count `has_attr` as a call, so the firmware is entered
// through that, and every other call ends in a collection if one is due. What the suspended stack
// points to stays alive because a copy of that stack lies in a Python buffer.

import { loadMicroPython } from "micropython";
import { bytesOf, unpacked } from "./document.js";

const HEAP_SIZE = 4 << 20;
const PYTHON_STACK_WORDS = 8192;
const LOCALS_SIZE = 64 << 10;

/**
 * Every Python call looks in this table, which never changes and is slow to ask.
 * @param {WebAssembly.Table} table
 */
function rememberEntries(table) {
  const get = table.get.bind(table);
  const entries = new Array(table.length);
  table.get = (index) => (entries[index] ??= get(index));
}

/** @param {Shell} shell */
export async function startRuntime(shell) {
  const [binary, files] = await Promise.all([
    unpacked("wasm")
      .arrayBuffer()
      .then((bytes) => WebAssembly.compile(bytes)),
    /** @type {Promise<Record<string, string>>} */ (unpacked("files").json()),
  ]);

  /** @type {Exports} */
  let wasm = /** @type {never} */ (undefined);
  let locals = 0;
  let isSuspended = false;

  function suspendOrCarryOn() {
    if (isSuspended) wasm.asyncify_stop_rewind();
    else wasm.asyncify_start_unwind(locals);
    isSuspended = !isSuspended;
    return 0;
  }

  const python = await loadMicroPython({
    heapsize: HEAP_SIZE,
    pystack: PYTHON_STACK_WORDS,
    stdout: console.log,
    async instantiateWasm(imports, done) {
      imports.env.mp_js_time_ms = suspendOrCarryOn;
      const instance = await WebAssembly.instantiate(binary, imports);
      wasm = /** @type {never} */ (instance.exports);
      rememberEntries(wasm.__indirect_function_table);
      done(instance);
    },
  });
  for (const [path, content] of Object.entries(files)) {
    python.FS.mkdirTree(`/${path.replace(/[^/]*$/, "")}`);
    python.FS.writeFile(`/${path}`, bytesOf(content));
  }
  python.registerJsModule("fuss_tools.web.chip.shell", shell);
  const { machine } = python.pyimport("fuss_tools.web.chip.machine");

  const memory = () => new Uint8Array(wasm.memory.buffer);
  const stackBase = wasm.emscripten_stack_get_base();
  locals = machine.reserve(LOCALS_SIZE + stackBase - wasm.emscripten_stack_get_end());
  const stackCopy = locals + LOCALS_SIZE;
  new Uint32Array(wasm.memory.buffer, locals).set([locals + 8, stackCopy]);
  const entryName = bytesOf("live\0");
  const entry = wasm.malloc(entryName.length);
  memory().set(entryName, entry);

  // Each lookup makes a new proxy, so this one is made once.
  const allow = machine.allow;

  /** @param {number} ms how much of the firmware's time is to pass */
  function run(ms) {
    allow(ms);
    if (isSuspended) wasm.asyncify_start_rewind(locals);
    wasm.proxy_c_to_js_has_attr(machine._ref, entry);
    if (!isSuspended) throw new Error("the firmware has ended");
    wasm.asyncify_stop_unwind();
    memory().copyWithin(stackCopy, wasm.emscripten_stack_get_current(), stackBase);
  }

  return { machine: /** @type {Machine} */ (machine), run, memory };
}
