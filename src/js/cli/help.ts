export const HELP = `Count, solve and list N-Queens boards.

Usage:
  nqueens N                 print the number of solutions (N up to 32)
  nqueens FROM..TO          print a table of counts
  nqueens solve N           print one solution (N up to 64)
  nqueens list N            print every solution
  nqueens merge FILE...     print the total of checkpoints that cover a whole count

The board:
  --board FILE              in place of N; - reads standard input. Takes a grid, a column
                            list, algebraic squares, FEN, JSON or a CSPLib file
  --size N                  the board's size, where the text does not say
  --base 0|1                what a column list counts from
  --queen-symbol CHARS      what the symbols of a grid mean, beyond Q, # and .
  --blocked-symbol CHARS
  --empty-symbol CHARS

Counting:
  --fundamental             take rotations and reflections once (also list and merge)
  --method NAME             auto (default), backtrack or join
  --workers N               threads to use (default: all that the machine has)
  --checkpoint FILE         save about once a second; the same command then resumes.
                            With merge: save the merged work, even if incomplete
  --shard K/M               do part K of M; the parts sum to the whole

Output:
  --format NAME             for solve and list: grid (default), list, algebraic, fen or json
  --json                    print one JSON document
  -h, --help                print this text
  -v, --version             print the version

Examples:
  nqueens 1..16
  echo 'b4 d5' | nqueens list --board -
  nqueens 22 --shard 3/64 --checkpoint part-3.json

Exit status: 0 on success, 2 for wrong usage, 1 for other failures and when solve finds no solution.
`;
