// A real server in a folder of its own, and a link to it that can be slow and can be cut.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";

export class Server {
  folder = mkdtempSync(join(tmpdir(), "modgrove-"));
  log = "";
  /** The operators' link. */
  link;
  #process;
  #output;

  /** Starts one with these files. */
  static async start(files = {}, { flags = [] } = {}) {
    const server = new Server();
    for (const [name, text] of Object.entries(files)) server.write(name, text);
    await server.run(flags);
    return server;
  }

  /** A second run listens where the first did. */
  async run(flags = []) {
    const address = this.link?.host ?? "127.0.0.1:0";
    this.#process = spawn(process.env.MODGROVE, ["run", ".", "--listen", address, ...flags], {
      cwd: this.folder,
    });
    this.#output = createInterface(this.#process.stdout)[Symbol.asyncIterator]();
    this.log = "";
    this.link = await new Promise((resolve, reject) => {
      this.#process.on("exit", () => reject(new Error(this.log)));
      this.#process.stderr.on("data", (text) => {
        this.log += text;
        const found = this.log.match(/operators open (\S+)\n/);
        if (found) resolve(new URL(found[1]));
      });
    });
  }

  /** Types commands at the console, and returns their output. */
  async command(...lines) {
    this.#process.stdin.write(`${lines.join("\n")}\n--end--\n`);
    const output = [];
    for (;;) {
      const { value, done } = await this.#output.next();
      if (done || value.includes("--end--")) return output.join("\n");
      output.push(value);
    }
  }

  write(name, text) {
    mkdirSync(dirname(join(this.folder, name)), { recursive: true });
    writeFileSync(join(this.folder, name), text);
  }

  read(name) {
    return readFileSync(join(this.folder, name), "utf8");
  }

  async stop(signal = "SIGTERM") {
    if (this.#process.exitCode !== null || this.#process.signalCode) return;
    this.#process.kill(signal);
    await once(this.#process, "exit");
  }

  async remove() {
    await this.stop("SIGKILL");
    rmSync(this.folder, { recursive: true });
  }
}

/** Passes connections on to a server, each way late by `delay` milliseconds. */
export class Link {
  isCut = false;
  /** The next connection that is sent this text is cut before the text arrives. */
  cutsAt;
  origin;
  #sockets = new Set();
  #listener;

  static async open(server, delay) {
    const link = new Link();
    link.#listener = createServer({ noDelay: true }, (near) => {
      if (link.isCut) return near.destroy();
      const far = connect({ port: server.link.port, host: server.link.hostname, noDelay: true });
      link.#pass(near, far, delay);
      link.#pass(far, near, delay);
    });
    await once(link.#listener.listen(0, "127.0.0.1"), "listening");
    link.origin = `http://127.0.0.1:${link.#listener.address().port}`;
    return link;
  }

  cut() {
    this.isCut = true;
    for (const socket of this.#sockets) socket.destroy();
  }

  mend() {
    this.isCut = false;
  }

  close() {
    this.cut();
    this.#listener.close();
  }

  #pass(from, to, delay) {
    this.#sockets.add(from);
    from.on("error", () => to.destroy());
    from.on("close", () => {
      this.#sockets.delete(from);
      setTimeout(() => to.end(), delay);
    });
    from.on("data", (bytes) => {
      if (this.cutsAt && bytes.includes(this.cutsAt)) {
        this.cutsAt = undefined;
        from.destroy();
      } else {
        setTimeout(() => to.write(bytes), delay);
      }
    });
  }
}
