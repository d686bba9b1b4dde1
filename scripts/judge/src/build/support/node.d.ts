// As much of Node as solutions use, loosely typed, so that they build without @types/node.

declare var require: any, module: any, exports: any, global: any, __dirname: string, __filename: string;
declare var console: any, process: any, performance: any, TextDecoder: any, TextEncoder: any;
declare var setTimeout: any, setInterval: any, setImmediate: any, clearTimeout: any, clearInterval: any;
declare var queueMicrotask: any, structuredClone: <T>(value: T) => T;

declare var Buffer: any;
interface Buffer extends Uint8Array {
  toString(encoding?: string, start?: number, end?: number): string;
  [member: string]: any;
}

declare module "fs" {
  export function readFileSync(file: string | number, encoding: string | { encoding: string }): string;
  export function readFileSync(file: string | number, options?: object): Buffer;
  export const readSync: any, writeSync: any, writeFileSync: any, appendFileSync: any, existsSync: any;
  export const openSync: any, closeSync: any, fstatSync: any, statSync: any, readFile: any, promises: any;
  export const createReadStream: any, createWriteStream: any;
}
declare module "node:fs" {
  export * from "fs";
}

declare module "readline" {
  export interface Interface extends AsyncIterable<string> {
    on(event: string, listener: (line: string) => unknown): this;
    [member: string]: any;
  }
  export type ReadLine = Interface;
  export function createInterface(...options: any[]): Interface;
}
declare module "node:readline" {
  export * from "readline";
}

declare module "node:*";
declare module "assert";
declare module "events";
declare module "os";
declare module "path";
declare module "process";
declare module "readline/promises";
declare module "util";
