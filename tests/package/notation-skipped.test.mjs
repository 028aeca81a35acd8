// Every word and number of a text is used or reported, and what could change the board is refused.

import assert from "node:assert/strict";
import { describe, test } from "node:test";
import fc from "fast-check";
import { api } from "../support/installed.mjs";

const { formatBoard, parseBoards, readBoards } = api;

const columns = (...cols) => ({ n: cols.length, queens: [...cols.entries()], blocked: [] });
const FOUR = columns(1, 3, 0, 2);
const OTHER = columns(2, 0, 3, 1);
const NAUCK = api.parseBoard("b4 d5");
const [GRID, OTHER_GRID] = [FOUR, OTHER].map((board) => formatBoard(board));

function reads(boards, texts) {
  for (const text of texts) {
    let found;
    assert.doesNotThrow(() => (found = parseBoards(text)), text);
    assert.deepEqual(found, boards, text);
  }
}

function refuses(message, texts, options) {
  for (const text of texts)
    assert.throws(() => readBoards(text, options), { name: "SyntaxError", message }, text);
}

describe("what cannot change the board is reported", () => {
  test("by line, as it was written", () => {
    for (const [text, board, ...skipped] of [
      ["Wall Street puzzle\nb4 d5", NAUCK, [1, "Wall Street puzzle"]],
      [`Solution 1\n\n${GRID}\nTotal: 2`, FOUR, [1, "Solution 1"], [7, "Total: 2"]],
      ["3. 1 3 0 2 (valid)", FOUR, [1, "3."], [1, "(valid)"]],
      ["/* two\nlines */ int q[4] = {1, 3, 0, 2};", FOUR, [1, "/* two"], [2, "lines */ int q[4] ="]],
      ['{"n":8,"queens":[[3,3],[4,1]],"blocked":[],"count":"2"}', NAUCK, [1, '"count":"2"']],
      ["https://example.org/?queens=b4,d5&size=10", NAUCK, [1, "https://example.org/"], [1, "&size=10"]],
      [`10 queens\nTrying [0, 2]\n${GRID}\n0`, FOUR, [1, "10 queens"], [2, "Trying [0, 2]"], [7, "0"]],
    ]) {
      assert.deepEqual(readBoards(text), {
        boards: [board],
        skipped: skipped.map(([line, text]) => ({ line, text })),
      });
    }
  });

  test("and what went into the board is not", () => {
    for (const text of [
      ...["grid", "list", "algebraic", "fen", "json", "leetcode"].map((notation) =>
        formatBoard(NAUCK, notation),
      ),
      "letting n = 5\nletting blocks = [[1,1]]",
      "Queens: b4\nBlocked squares:\n- a1\n- a2",
      "8/8/8/3Q4/1Q6/8/8/8 w - - 0 1",
      "4\n  a b c d\n4 . Q . .\n3 . . . Q\n2 Q . . .\n1 . . Q .",
      "     [,1] [,2] [,3] [,4]\n[1,]    2    4    1    3",
      "x_1 = 2, x_2 = 4, x_3 = 1, x_4 = 3",
    ]) {
      assert.deepEqual(readBoards(text).skipped, [], text);
    }
  });

  test("a title that uses a label's word in passing", () => {
    const titles = [
      "Black hole theory",
      "The Great Wall",
      "Closed form",
      "Block party",
      "Free for all",
      "Puzzle 12",
    ];
    reads(
      [NAUCK],
      titles.map((title) => `${title}\nb4 d5`),
    );
  });

  test("words that only describe the squares", () => {
    reads([{ ...NAUCK, queens: [], blocked: NAUCK.queens }], ["Blocked: b4 d5 (two holes in the wall)"]);
    reads([NAUCK], ["Place queens on safe squares\nQueens: b4 d5", "b4 d5\nNo queens attack each other"]);
    reads([api.parseBoard("#.\n.#")], ["Two corners are blocked\n#.\n.#"]);
  });

  test("a label that names the axes, or the board", () => {
    const axes = ["(row, col)", "[row,column]", "(r, c)", "(row, col; 0-based)", "(row, col, 0-indexed)"];
    reads(
      [{ n: 4, queens: [[0, 1]], blocked: [[2, 3]] }],
      axes.map((names) => `n=4\nQueens ${names}: (0,1)\nBlocked ${names}:\n(2,3)`),
    );
    reads([FOUR], ["Solution (row, col): {0: 1, 1: 3, 2: 0, 3: 2}", "Result (row -> col)\n[1, 3, 0, 2]"]);
    reads([NAUCK], ["Final board: b4 d5"]);
  });

  test("a comment that explains a grid's symbol", () => {
    const legends = ["Board (# = blocked)", "[X = wall]", "'#': holes", "* is blocked", "- blocked"];
    reads(
      [NAUCK],
      legends.map((legend) => `# ${legend}\nb4 d5`),
    );
    refuses(/unclear whether these are queens/, [
      "X marks blocked squares:\nb4 d5",
      "Legend: X: wall\nb4 d5",
    ]);
  });

  test("a log above a whole grid or list", () => {
    const logs = [
      "Enter the number of queens: 10",
      "Starting search\n+    12: best = unknown <= +inf (1; 0)\n+    31: best = 5.0e+00 <= done 0.0% (0; 3)\nOPTIMAL",
      "Placing queen at (0, 0)\nBacktracking from (0, 0)",
      "Place queen at b4\nRemove queen at b4",
      "Generation 1: best [0, 0, 1, 2] fitness 3",
      "Iter Nodes Time\n1 10 0.5\n2 35 0.9",
      "Iter Nodes Fails\n1 10 3\n2 35 9\n",
      "100%|####| 5/5 [00:01<00:00, 4.2it/s]",
      "[1/4] building ]",
      "Column 0 is blocked\nColumn 1 is free",
    ];
    reads(
      [FOUR],
      logs.flatMap((log) => [`${log}\n${GRID}`, `${log}\n1 3 0 2`]),
    );
  });
});

describe("what could change the board is refused, with its cause", () => {
  test("a number that could be the size", () => {
    const titles = [
      "10 queens",
      "Ten queens",
      "Board 12",
      "How many? 6",
      "queens10.txt",
      "# 10 queens",
      "10 by 10",
      "Thirty queens",
      "A dozen queens",
      "$ ./nqueens 10",
      "$ python queens.py 10",
    ];
    const texts = titles.flatMap((title) => [`${title}\nb4 d5`, `b4 d5\n${title}`]);
    refuses(/may be the size.*set the option n/, texts);
    for (const text of texts) assert.deepEqual(parseBoards(text, { n: 8 }), [NAUCK], text);
  });

  test("a range", () => {
    for (const joint of [
      ":",
      "-",
      " - ",
      "--",
      " -- ",
      "\u2013",
      "~",
      " -> ",
      "\u2192",
      "..",
      " to ",
      " through ",
    ]) {
      const ranges = [`a1${joint}c3`, `(0,0)${joint}(2,2)`, `[0,0]${joint}[2,2]`];
      refuses(
        /range/,
        ranges.flatMap((range) => [`n=8\nBlocked: ${range}`, `n=8\nBlocked: [${range}]`]),
      );
    }
    refuses(/range/, ['Blocked: ["a1":"c3"]', "n=8\nBlocked: [0:2, 0:2]", "n=8\nQueens: [(0,0)..(2,2)]"]);
    reads([FOUR], ["(0,1) -> (1,3) -> (2,0) -> (3,2)"]);
    refuses(/range/, ["Blocked: a1, a2, ..., a8", "Blocked: a1 a2 ...", "Queens: a1 ... h8"]);
    refuses(
      /range/,
      ["(0, 1-3)", "[(0..2, 3)]", "(0,0), ..., (0,7)", "[[0,0], ...]"].map(
        (pairs) => `n=8\nBlocked: ${pairs}`,
      ),
    );
    refuses(/range/, ["Queens: b4\nexcept 1-3", "Queens: b4\nand column c"]);
  });

  test("a word that makes a blocked square part of something larger", () => {
    const remarks = ["whole row", "its row and column", "with its neighbours", "rectangle", "inclusive"];
    refuses(/may be a range of squares/, [
      ...remarks.flatMap((remark) => [`Blocked: a1 c3 (${remark})`, `${GRID}\nBlocked: a1 (${remark})`]),
      ...["Rect((0,0),(2,2))", "Span(0,3)", "range(0,3)"].map((shape) => `n=8\nblocked = [${shape}]`),
      "Blocked:\nDiagonal\na1 c3",
      "Blocked:\na1 c3\nand everything between",
      '{"n":8,"blocked":{"rect":[[0,0],[2,2]]}}',
    ]);
    refuses(/may be a range of squares/, ["(0,0) (whole row)"], { n: 8, pairs: "blocked" });
    reads(
      [{ ...NAUCK, blocked: [[7, 0]] }],
      [
        "The long diagonal\nQueens: b4 d5\nBlocked: a1",
        "Blocked: a1\nQueens: b4 d5 (one to a row)",
        ...["row;col", "row    column"].map((axes) => `n=8\nQueens: (3,3) (4,1)\nBlocked:\n${axes}\n7,0`),
      ],
    );
  });

  test("a word that sets one entry of a list apart", () => {
    const lists = [
      "Blocked: [(0,0) until (2,2)]",
      "Queens: [(0,1), Rock(2,2)]",
      "Blocked: [At(0,1), Span(2,4)]",
    ];
    refuses(/beside "(until|Rock|Span)", it is unclear/, lists, { n: 8 });
    reads([NAUCK], ["n=8 base=0 Queens: [Point(3,3), Point(4,1)]"]);
  });

  test("blocked squares that are not listed", () => {
    const lines = [
      "Blocked rows: 3",
      "Blocked: the corners",
      "The first row is blocked",
      "Column c blocked",
      "Holes: 2",
    ];
    refuses(
      /does not list squares/,
      lines.flatMap((line) => [`${line}\nQueens: b4`, `${GRID}\n${line}`]),
    );
    refuses(/"Blocked rows: 3"/, ["Blocked rows: 3\nb4 d5"]);
    refuses(
      /does not list squares/,
      ["Corners blocked", "The diagonal is forbidden", "No queens on the diagonal"].flatMap((line) => [
        `${line}\nQueens: b4`,
        `Queens: b4\n${line}`,
      ]),
    );
    refuses(/may be more blocked squares/, [
      ...["etc.", "and its neighbours"].map((more) => `Blocked: c3 ${more}`),
      ...["(2,*)", "(3)", "+ corners"].map((more) => `n=8\nBlocked: (0,1) ${more}`),
    ]);
    refuses(/unclear whether these are queens/, ["Taken squares\ne1 e2"]);
  });

  test("another piece, or another square", () => {
    refuses(/piece other than a queen/, [
      "Qb4 Qd5 Nf3",
      "b4 Kd5",
      "White: Qb4 Ke1",
      "Qb4 KE1",
      `${GRID}\nthen Nc3`,
    ]);
    refuses(/"Sf3" may be/, ["Qb4 Qd5 Sf3"]);
    refuses(/"Knight:"/, ["Queens: b4 d5\nKnight: f3"]);
    refuses(/"c3" may be a queen/, ["b4 d5\nand perhaps c3", `${GRID}\nand perhaps c3`]);
  });

  test("a queen that is taken back", () => {
    const log = (line) => `Place queen at b4\n${line}\nPlace queen at d5`;
    refuses(/take back/, ["Lift queen from b4", "Backtrack"].map(log));
    refuses(
      /take back/,
      ["Backtracking", "Removed last queen", "queens.pop()", "Undo"].map((line) => `b4 d5\n${line}`),
    );
    refuses(/"Remove queen at"/, [log("Remove queen at b4")]);
  });

  test("an unknown key beside squares or pairs", () => {
    const keys = [
      '"oneBased":true',
      '"first index":1',
      '"order":["col","row"]',
      '"extra":null',
      '"pieces":["c3"]',
    ];
    refuses(
      /unknown key/,
      keys.map((key) => `{"n":8,"queens":[[1,1]],${key}}`),
    );
    refuses(/unknown key "origin"/, ["n: 8\norigin: 1\nqueens:\n  - [1, 1]\n  - [8, 2]"]);
    refuses(/unknown key "origin"/, ['[{"solution":[1,3,0,2]},{"n":4,"queens":[[1,2]],"origin":1}]']);
    refuses(/"Pits:"/, ["Pits:\nb4 d5"]);
  });

  test("a base, unless it is the key that sets it", () => {
    refuses(/may set the base/, ['1-based\n{"n":8,"queens":[[1,1]]}']);
    reads([NAUCK], ['{"n":8,"base":1,"queens":[[4,4],[5,2]]}', 'base=1\n{"n":8,"queens":[[4,4],[5,2]]}']);
  });

  test("a list's name that could mean its transpose", () => {
    const names = [
      "Row of the queen in each column:",
      "By column:",
      "Ranks:",
      "col2row =",
      "# row of each column\n",
      "queen_in_column =",
      "queenInCol =",
      "By column\nSolving\nDone\nSolution:",
    ];
    refuses(
      /each column's row/,
      names.map((name) => `${name} 2 4 1 3`),
    );
    refuses(/each column's row/, [
      "ys = [1, 3, 0, 2]",
      "queen_y: 2 4 1 3",
      "2 4 1 3\n(the row of the queen in each column)",
    ]);
    refuses(/is not a board/, [FOUR.queens.map(([col, row]) => `queen_row[${col}] = ${row}`).join("\n")]);
    reads(
      [FOUR],
      ["Column of the queen in each row:", "row_to_col =", "main_col ="].map((name) => `${name} 2 4 1 3`),
    );
  });

  test("an order of rows and columns that the pairs were not read in", () => {
    const turned = "(1,0) (3,1) (0,2) (2,3)";
    refuses(/may put the column first/, [
      `# col,row\n${turned}`,
      `${turned} // column first`,
      `${turned}\n(columns first)`,
      `col,row\nSolution 1\n${turned}\nSolution 2\n${turned}`,
    ]);
    refuses(/name them row and col/, [`${turned}\n// x, y`]);
    reads(
      [{ n: 4, queens: [[0, 1]], blocked: [[2, 3]] }],
      [
        "n=4\ncol,row\nQueens:\n1,0\nBlocked:\n3,2",
        "n=4\nQueens:\ncol     row\n1       0\nBlocked:\n3       2",
        "n=4\nQueens (c, r): (1,0)\nBlocked (c, r): (3,2)",
        "n=4\ncol,row\nBlocked: (3,2)\nQueens (row, col): (0,1)",
      ],
    );
  });

  test("a legend that gives a grid's symbol another meaning", () => {
    const bits = "0 1 0 0\n0 0 0 0\n0 0 0 1\n0 0 0 0";
    const legends = ["1 means a hole", "0 = blocked, 1 = free", "// 1 = wall"];
    refuses(/set the option symbols/, [
      ...legends.flatMap((legend) => [`${legend}\n${bits}`, `${bits}\n${legend}`]),
      ...["Obstacle map:", "Allowed:"].map((heading) => `${heading}\n${bits}`),
    ]);
    const hashes = `# = queen\n${GRID.replaceAll("Q", "#")}`;
    refuses(/"# = queen" is not how "#" is read/, [hashes]);
    assert.deepEqual(parseBoards(hashes, { symbols: { queen: "#" } }), [FOUR]);
    reads([FOUR], [`Q = queen, . = empty, # = blocked\n${GRID}`]);
  });

  test("a program's counts, which are no boards of one square", () => {
    refuses(/is not a board/, ["Case 1: 1\nCase 2: 0\nCase 3: 92", "Solutions: 0", "Case 1\n0\nCase 2\n0"]);
  });

  test("what may be one board, or several, or a header", () => {
    refuses(/off the board/, ["Try 1: 2 0 3 9\nTry 2: 1 3 0 2", "a = [1, 3, 0, 2]\nb = [2, 0, 3, 9]"]);
    refuses(/put # before a header/, ["a,b,c,d\n3,1,4,2"]);
    refuses(/count up/, ["0,1,2,3\n1,3,0,2\n2,0,3,1"]);
    refuses(/not all on the board/, [`b1 d2 a3 c4\n${GRID}`, `${GRID}\nb1 d2 a3 c4`]);
    const beside = (gap, times) => GRID.replace(/.+/g, (row) => Array(times).fill(row).join(gap));
    refuses(/side by side/, [beside("  ", 2), beside(" ", 4), beside(",", 2)], { n: 4 });
  });

  test("a format that no rule covers", () => {
    refuses(/expected a grid, a column list, squares, pairs, FEN or JSON/, [
      "s SATISFIABLE\nv -1 2 -3 -4 -5 -6 -7 8 9 -10 -11 -12 -13 -14 15 -16 0",
      "v -1 2 -3 -4\nv -5 -6 -7 8 0",
      "(define-fun q1 () Int 2)",
    ]);
  });
});

describe("each part goes to the board that it belongs to", () => {
  test("a size that leads up to squares", () => {
    const boards = [NAUCK, { n: 10, queens: [[9, 0]], blocked: [] }];
    reads(boards, [boards.map((board) => formatBoard(board, "algebraic")).join("\n")]);
  });

  test("the size of each ASP instance", () => {
    const blocking = (n) => ({ n, queens: [], blocked: [[0, 1]] });
    reads([blocking(6), blocking(8)], ["num(1..6). block(1,2).\nnum(1..8). block(1,2)."]);
  });

  test("queens of both colours, and a short list among others", () => {
    reads([NAUCK], ["White: Qb4\nBlack: Qd5"]);
    reads([columns(0, 2, 1), FOUR], ["x <- 0,2,1\nx <- 1,3,0,2", `{0,2,1}\n${GRID}`]);
  });

  test("end marks are no board, and no row of one", () => {
    reads([FOUR], [`${GRID}\nDone\n0\n-1`, ",1,,\n,,,1\n1,,,\n,,1,\n0"]);
  });

  test("the option, and not a title, says what bare pairs are", () => {
    assert.deepEqual(parseBoards("queens.txt\n6 1\n0 1", { pairs: "blocked" }), [
      { n: 6, queens: [], blocked: [[0, 1]] },
    ]);
  });
});

describe("stripped by rule", () => {
  test("bullets, index labels and line breaks", () => {
    reads(
      [FOUR],
      [
        ...["-", "*", "+", "\u2022"].map(
          (bullet) => `solution:\n${[1, 3, 0, 2].map((col) => `  ${bullet} ${col}`).join("\n")}`,
        ),
        GRID.replace(/^/gm, "- "),
        "Solution: Q_0=2, Q_1=4, Q_2=1, Q_3=3",
        "x_1  =  2.0\nx_2  =  4.0\nx_3  =  1.0\nx_4  =  3.0",
        "(1,\n3,\n0,\n2)",
        "q(1) = 2; q(2) = 4; q(3) = 1; q(4) = 3",
        FOUR.queens.map(([row, col]) => `Queen #${row + 1} placed at (${row + 1}, ${col + 1})`).join("\n"),
        `a2 b4 c1 d3\n${GRID}`,
      ],
    );
    reads(
      [columns(0, 2, 4, 6, 8, 10, 1, 3, 5, 7, 9)],
      ["cols\t0, 2, 4, 6, 8, 10, 1, 3, 5, 7, \n\t9, \n", "0 2 4 6 8 10\n1 3 5 7 9"],
    );
  });

  test("around several boards", () => {
    const framed = (grid) => `+----+\n${grid.replace(/.+/g, "|$&|")}\n+----+`;
    reads(
      [FOUR, OTHER],
      [
        "     [,1] [,2] [,3] [,4]\n[1,]    2    4    1    3\n[2,]    3    1    4    2",
        "- 1 3 0 2\n- 2 0 3 1",
        "1\n3\n0\n2\n---\n2\n0\n3\n1",
        "Q_0=2, Q_1=4, Q_2=1, Q_3=3\nQ_0=3, Q_1=1, Q_2=4, Q_3=2",
        `${framed(GRID)}\n${framed(OTHER_GRID)}`,
      ],
    );
    reads([FOUR, { n: 3, queens: [], blocked: [] }], [`${GRID.replaceAll(".", "-")}\n\n---\n---\n---`]);
    reads([columns(0), FOUR], ["Size one gives [0]\n\nSize four gives [1, 3, 0, 2]"]);
  });

  test("a link's path or parameter may hold a FEN", () => {
    const fen = "8/8/8/3Q4/1Q6/8/8/8";
    reads(
      [NAUCK],
      [
        `https://chess.example/editor/${fen}_w_-_-_0_1?color=white`,
        `chess.example/editor/${fen}`,
        `See https://chess.example/?tab=1&fen=${encodeURIComponent(`${fen} w - - 0 1`)}.`,
      ],
    );
    reads([FOUR], [`https://example.org/2024/5/1/3\n${GRID}`]);
  });

  test("a link's fragment may hold the page's parameters, and any parameter a whole list or a grid", () => {
    const ends = [
      "#n=4&queens=a2,b4,c1,d3",
      "?board=[1,3,0,2]",
      "?n=4&cols=1,3,0,2",
      "?q=.Q../...Q/Q.../..Q.",
    ];
    reads(
      [FOUR],
      ends.map((end) => `https://example.org/${end}`),
    );
    refuses(/"https:\/\/example.org\/\?id=7" is not a board/, ["https://example.org/?id=7"]);
  });
});

describe("among random words", () => {
  const listed = [
    "queens",
    "board",
    "with",
    "on",
    "the",
    "wall",
    "free",
    "rows",
    "puzzle",
    "blocked",
    "of",
    "is",
  ];
  const word = fc.oneof(fc.stringMatching(/^[A-Za-z][a-z]{2,7}$/), fc.constantFrom(...listed));
  const words = fc.array(word, { maxLength: 4 });
  const settings = { seed: 1850, numRuns: 1500 };

  /** The text's reading, with `part` among words on a line above or below the board. Undefined if it is refused. */
  const readings = (parts, boards) =>
    fc
      .tuple(words, parts, words, fc.constantFrom(...boards), fc.boolean())
      .map(([before, part, after, board, isAbove]) => {
        const line = [...before, part, ...after].join(" ");
        const text = isAbove ? `${line}\n${board}` : `${board}\n${line}`;
        try {
          return { text, part, ...readBoards(text) };
        } catch (error) {
          assert.ok(error instanceof SyntaxError, error);
          return undefined;
        }
      });

  const sizes = fc
    .tuple(fc.constantFrom("#", "# queens", "#x#", "n = #", "size #"), fc.integer({ min: 9, max: 99 }))
    .map(([form, size]) => form.replaceAll("#", size));
  const ranges = fc.constantFrom(":", "-", "..", " to ").map((joint) => `a1${joint}c3`);
  const pieces = fc.constantFrom(..."KRBN\u2658\u265a").map((piece) => `${piece}f3`);
  const squares = ["b4 d5", "Queens: b4, d5"];

  test("a size sets the board's, is refused, or is reported as a serial number", () => {
    const holds = (reading) => {
      if (!reading) return;
      const [size] = reading.part.match(/\d+/);
      const isSerial = new RegExp(`puzzle ${size}`).test(reading.skipped.map(({ text }) => text).join());
      assert.ok(isSerial || reading.boards.every(({ n }) => n === Number(size)), reading.text);
    };
    fc.assert(fc.property(readings(sizes, squares), holds), settings);
  });

  test("a range or another piece beside squares is refused", () => {
    const holds = (reading) => assert.equal(reading?.text, undefined);
    fc.assert(fc.property(readings(fc.oneof(ranges, pieces), squares), holds), settings);
  });

  test("beside a drawing, none of them vanishes", () => {
    let read = 0;
    const holds = (reading) => {
      if (!reading) return;
      read++;
      assert.deepEqual(reading.boards, [NAUCK], reading.text);
      const reported = reading.skipped.map(({ text }) => text).join(" ");
      assert.ok(reported.includes(reading.part), reading.text);
    };
    const drawings = ["grid", "fen"].map((notation) => formatBoard(NAUCK, notation));
    fc.assert(fc.property(readings(fc.oneof(sizes, ranges, pieces), drawings), holds), settings);
    assert.ok(read > settings.numRuns / 3, `Only ${read} were read.`);
  });
});
