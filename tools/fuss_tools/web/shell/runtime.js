// Runs firmware that never returns on a MicroPython that cannot block.
//
// This MicroPython collects garbage only as the outermost call from JavaScript ends, since it
// cannot search a running stack. It does not count `has_attr` as a call, so the firmware is entered
// through that, and every other call ends in a collection if one is due. What the suspended
// firmware points to stays alive because its stack is kept in a Python buffer.

import { loadMicroPython } from "micropython";
import { bytesOf, unpacked } from "./document.js";
import { instantiateSuspendable } from "./suspension.js";

const HEAP_SIZE = 4 << 20;
const PYTHON_STACK_WORDS = 8192;

/** @param {Shell} shell */
export async function startRuntime(shell) {
  const [binary, files] = await Promise.all([
    unpacked("wasm").arrayBuffer().then(WebAssembly.compile),
    /** @type {Promise<Record<string, string>>} */ (unpacked("files").json()),
  ]);

  /** @type {ReturnType<typeof instantiateSuspendable>[]} */
  const made = [];
  const python = await loadMicroPython({
    heapsize: HEAP_SIZE,
    pystack: PYTHON_STACK_WORDS,
    stdout: console.log,
    async instantiateWasm(imports, done) {
      made.push(instantiateSuspendable(binary, imports));
      done((await made[0]).instance);
    },
  });
  const { wasm, makeStepper } = await made[0];
  const memory = () => new Uint8Array(wasm.memory.buffer);

  for (const [path, content] of Object.entries(files)) {
    python.FS.mkdirTree(`/${path.replace(/[^/]*$/, "")}`);
    python.FS.writeFile(`/${path}`, bytesOf(content));
  }
  python.registerJsModule("fuss_tools.web.chip.shell", shell);
  const { machine } = python.pyimport("fuss_tools.web.chip.machine");

  const entryName = bytesOf("run_forever\0");
  const entry = wasm.malloc(entryName.length);
  memory().set(entryName, entry);
  const step = makeStepper(() => wasm.proxy_c_to_js_has_attr(machine._ref, entry), machine.reserve);
  const allow = machine.allow; // each lookup makes a new proxy

  /** @param {number} ms how much of the firmware's time is to pass */
  function run(ms) {
    allow(ms);
    step();
  }

  return { machine: /** @type {Machine} */ (machine), run, memory };
}
