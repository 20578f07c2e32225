// Pinned to 1.5, which has no types of its own: 1.6 crashes Node 20.
declare module "fs-native-extensions" {
  /** Takes an exclusive lock on the open file, unless another descriptor holds one. */
  export function tryLock(descriptor: number): boolean;
}
