// One call's use of a GPU, which is never believed blindly.
//
//   under "auto":  hardware? ─▶ self-check ─▶ trial ─▶ lots, beside the workers
//   under "gpu":                self-check ──────────▶ lots
//
// A lot is the units of one assignment. It is reported only when the CPU has counted two of them again:
// one at random, and the last to come back, which shows a fault that has set in on the way.

import { Tiles } from "../../../build/wasm/nqueens_wasm.js";
import type { Order } from "../parallel/call.js";
import type { Controls } from "../parallel/controls.js";
import type { Device, OpenDevice, UnitRequest } from "../parallel/device.js";
import { schedule } from "../parallel/scheduler.js";
import { pacer, SLICE_MILLISECONDS, throwIfAborted } from "../slices.js";
import { closeJob, openJob, type Piece, type Report, type Work, workFor } from "../job.js";
import type { GpuInfo } from "../types.js";
import { findAdapter, type Found } from "./adapter.js";
import { gpuFailed, gpuMismatch } from "./errors.js";
import { type Counted, type Kernel, UNITS_AT_ONCE } from "./kernel.js";
import { layOut } from "./layout.js";
import { Station } from "./station.js";

/** A trial lasts this long, or as long as a worker takes for so many units. */
const [TRIAL_SECONDS, TRIAL_UNITS] = [1, 3];
/** A lot takes about this many times as long as its check, within these bounds. */
const [LOT_PER_CHECK, LEAST_LOT_MILLISECONDS, MOST_LOT_MILLISECONDS] = [8, 250, 8000];

/** Thrown to stop a trial. */
const TIME_UP = new Error();

/** An index, each as likely as its share of the work. */
function draw(lot: Counted[]): number {
  let point = Math.random() * lot.reduce((sum, { pairs }) => sum + pairs + 1, 0);
  return Math.max(
    0,
    lot.findIndex(({ pairs }) => (point -= pairs + 1) < 0),
  );
}

class Session implements Device {
  readonly info: GpuInfo;
  unitsWanted = 2;
  private lotMilliseconds = LEAST_LOT_MILLISECONDS;
  private readonly station: Station;
  private readonly tiles: Tiles;
  private kernel!: Kernel;
  private readonly steps = new Set<(cause: unknown) => void>();

  constructor(
    found: Found,
    private readonly counted: Work,
    private readonly closed: AbortSignal,
  ) {
    this.info = found.info;
    this.tiles = new Tiles(counted.spec[1] as Float64Array);
    this.station = Station.join(found);
    closed.addEventListener("abort", () => {
      this.tiles.free();
      this.station.leave();
    });
  }

  private readonly check = (): void => {
    throwIfAborted(this.closed);
    this.station.throwIfFailed();
  };

  /** Waits for the card's self-check. */
  async open(): Promise<void> {
    this.kernel = await this.station.kernel.catch(this.fail);
    void this.kernel.card.queue.failed.then((cause) => this.steps.forEach((reject) => reject(cause)));
  }

  /** Fails the card for all its users, unless it is only that this call has ended. */
  private readonly fail = (cause: unknown): never => {
    const error = gpuFailed(cause);
    if (!this.closed.aborted) this.station.fail(error);
    throw error;
  };

  /** Waits for a step, or for the card to fail: a lost device need not answer what it was asked. */
  private guard<T>(step: Promise<T>): Promise<T> {
    return new Promise<T>((resolve, reject) => {
      this.steps.add(reject);
      void step.then(resolve, reject).then(() => this.steps.delete(reject));
    }).catch(this.fail);
  }

  /**
   * Counts units into `lot`, the next being prepared while one runs. It begins none after the deadline.
   * Returns the index of the last to come back from the GPU.
   */
  private async count(
    from: number,
    to: number,
    deadline: number,
    lot: Counted[],
    check = this.check,
  ): Promise<number> {
    let [next, last] = [from, 0];
    const go = async (): Promise<void> => {
      while (next < to && (next === from || performance.now() < deadline)) {
        check();
        const unit = next++;
        const layouts = layOut(this.tiles, unit);
        lot[unit - from] = await this.kernel.count(layouts, check);
        if (layouts.length > 0) last = unit - from;
      }
    };
    await Promise.all(Array.from({ length: UNITS_AT_ONCE }, go));
    return last;
  }

  /** The trial holds no units, so a slow GPU delays nothing. Its checks will take part of a worker's time. */
  async beatsAWorker(cpuSecondsPerUnit: () => number): Promise<boolean> {
    const start = performance.now();
    const end = start + 1000 * Math.max(TRIAL_SECONDS, TRIAL_UNITS * cpuSecondsPerUnit());
    const lot: Counted[] = [];
    const trial = this.count(0, this.counted.units, end, lot, () => {
      this.check();
      if (performance.now() > end) throw TIME_UP;
    }).catch((error: unknown) => error === TIME_UP || Promise.reject(error));
    await this.guard(trial);
    return lot.filter(Boolean).length * cpuSecondsPerUnit() > (performance.now() - start) / 1000;
  }

  /** Counts one unit again, on the calling thread. */
  private async confirm(unit: number, subtotal: bigint): Promise<void> {
    const pace = pacer(this.closed);
    const job = openJob(this.counted.spec);
    try {
      let piece: Piece | undefined;
      while (!piece) {
        await pace();
        [piece] = workFor(job, unit, unit + 1, SLICE_MILLISECONDS).pieces;
      }
      if (piece[2][0] !== subtotal) throw gpuMismatch(`unit ${unit}`, subtotal, piece[2][0]);
    } finally {
      closeJob(job);
    }
  }

  work(request: UnitRequest): Promise<Report> {
    return this.guard(this.countAndConfirm(request));
  }

  private async countAndConfirm({ from, to }: UnitRequest): Promise<Report> {
    const lot: Counted[] = [];
    const start = performance.now();
    const last = await this.count(from, to, start + 1.5 * this.lotMilliseconds, lot);
    const end = performance.now();
    for (const i of new Set([draw(lot), last])) await this.confirm(from + i, lot[i].subtotal);
    this.check();

    const wanted = LOT_PER_CHECK * (performance.now() - end);
    this.lotMilliseconds = Math.min(Math.max(wanted, LEAST_LOT_MILLISECONDS), MOST_LOT_MILLISECONDS);
    // Lots of one size would fall into step, and leave the GPU idle while both are checked.
    this.unitsWanted = 1 + ((0.5 + Math.random()) * this.lotMilliseconds * lot.length) / (end - start + 1);
    const pieces = lot.map(({ subtotal }, i): Piece => [from + i, from + i + 1, [subtotal]]);
    return { reached: from + lot.length, begunEnd: from + lot.length, pieces };
  }
}

/** As `schedule`, for units of the plan colours-1, on the devices that the controls allow. */
export function scheduleWithGpu(order: Order, controls: Controls): Promise<void> {
  const isWanted = controls.device === "gpu";
  const openDevice: OpenDevice = async (closed, cpuSecondsPerUnit) => {
    const found = await findAdapter(controls.gpu, isWanted).catch((error: unknown) => {
      if (isWanted) throw gpuFailed(error);
    });
    if (!found || (found.info.software && !isWanted) || closed.aborted) return undefined;
    const session = new Session(found, order.work, closed);
    await session.open();
    return isWanted || (await session.beatsAWorker(cpuSecondsPerUnit)) ? session : undefined;
  };
  return schedule({ ...order, openDevice }, controls);
}
