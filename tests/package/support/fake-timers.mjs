// What the async functions are asked to do while a test runner fakes the timers, and what they must answer.

/**
 * Runs inside the test, as source text, so it may use nothing from this file.
 * `windOn` moves the fake timers forward by some milliseconds.
 */
export async function callEveryAsyncFunction(api, windOn) {
  let checkpoint;
  const warnings = [];
  let listed = 0;
  for await (const solution of api.solutionsAsync(11)) listed += solution.length / 11;
  // Winding on by minutes must not pass for a worker's silence, neither as it starts nor as it counts.
  const inWorkers = api.countAsync(17, {
    method: "join",
    workers: 2,
    onProgress: () => void windOn(600_000),
    onWarning: ({ message }) => warnings.push(message),
  });
  for (let turn = 0; turn < 20; turn++) await windOn(600_000);
  const answers = [
    await inWorkers,
    await api.countAsync(8),
    await api.countAsync(12, { onCheckpoint: (text) => (checkpoint = text) }),
    (await api.verifyCheckpoint(checkpoint)).fraction,
    (await api.squareCountsAsync(8))[0][0],
    (await api.countSymmetricAsync(12)).halfTurn,
    (await api.solveAsync(1000)).length,
    (await api.puzzleAsync(8, { seed: 1 })).solution.length,
    typeof (await api.estimateCount(12, { seconds: 0.1 })),
    listed,
  ];
  return [...answers.map(String), ...warnings];
}

export const ANSWERS = ["95815104", "92", "14200", "1", "4", "80", "1000", "8", "object", "2680"];
