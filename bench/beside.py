#!/usr/bin/env python3
"""bench/beside.py FOLDER [SERIES...]: how good is the CTA count that `tune` picks for a call beside matrix products?

It measures collbench's Ring AllReduce on two virtual ranks of one NVIDIA GPU, alone and beside each series of products,
and records each series alone with PyTorch. The machine is fitted to the call alone and beside CALIBRATION. `tune` sees
that and the trace, and none of the times that judge it. What FOLDER holds already is not measured again.
"""

import csv
import json
import os
import statistics
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

SERIES = ["2304x20", "3328x10", "4352x6", "4864x4", "5888x3", "7424x2", "8704x1", "11264x1"]
CALIBRATION = "8192x4"
CTAS = "4,8,12,16,24,32,48,64"
KERNEL = ["--algo", "ring", "--proto", "simple", "--ctas", CTAS]
PASSES = 8  # each in its own order: at the power limit, a point inherits some of its clock from the one before
WARM_ROUNDS, TRACED_ROUNDS = 256, 32

Times = dict[int, dict[int, float]]  # by size and CTA count


def collbench(*arguments: str) -> list[dict[str, str]]:
    done = subprocess.run(["collbench", *arguments, "--format", "csv"], capture_output=True, text=True, check=False)
    if done.returncode:
        sys.exit(done.stderr)
    return list(csv.DictReader(done.stdout.splitlines()))


def sweep(name: str, database: str, *options: str) -> list[dict[str, str]]:
    saved = Path(f"{name}.json")
    if not saved.exists():
        call = ["--backend", "cuda", "-n", "2", "-c", "allreduce", "-b", "32M", "-e", "256M"]
        saved.write_text(json.dumps(collbench("sweep", "--db", database, "--name", name, *call, *KERNEL, *options)))
    return json.loads(saved.read_text())


def mean_times(rows: list[dict[str, str]], column: str) -> Times:
    seen: dict[int, dict[int, list[float]]] = defaultdict(lambda: defaultdict(list))
    for row in rows:
        seen[int(row["bytes"])][int(row["ctas"])].append(float(row[column]))
    return {size: {ctas: statistics.mean(times) for ctas, times in seen[size].items()} for size in sorted(seen)}


def record(series: str, path: Path) -> None:
    """As in the sweep, the GPU is at its power limit and one more product hides the launches. A spin follows that."""
    import torch

    rows, count = map(int, series.split("x"))
    matrix = torch.randn(rows, rows, device="cuda", dtype=torch.bfloat16)
    weights = torch.randn_like(matrix)

    def run(rounds: int) -> None:
        for _ in range(rounds):
            torch.nn.functional.linear(matrix, weights)
            torch.cuda._sleep(1)
            for _ in range(count):
                torch.nn.functional.linear(matrix, weights)
            torch.cuda.synchronize()

    schedule = torch.profiler.schedule(wait=0, warmup=1, active=1)
    with torch.profiler.profile(record_shapes=True, schedule=schedule) as profiler:
        run(WARM_ROUNDS)
        profiler.step()
        run(TRACED_ROUNDS)
    profiler.export_chrome_trace(str(path))


def pick(products: Path, size: int) -> int:
    """The job is the traced products, with a call that starts as each spin ends."""
    trace = json.loads(products.read_text())
    call = {"stream": 999, "grid": [1, 1, 1], "Collective name": "allreduce", "Group size": 2, "dtype": "Float",
            "In msg nelems": size // 4, "Out msg nelems": size // 4}
    spins = [event for event in trace["traceEvents"] if event.get("cat") == "kernel" and "spin_kernel" in event["name"]]
    trace["traceEvents"] += [{"ph": "X", "cat": "kernel", "name": "nccl", "ts": spin["ts"] + spin["dur"] + 0.01,
                              "dur": 5, "args": call | {"External id": 10**9 + i}} for i, spin in enumerate(spins)]
    Path("job.json").write_text(json.dumps(trace))
    rows = collbench("tune", "-m", "gpu.yaml", "--db", "fitted.db", "--workload", "job.json", "-N", "1", "--all",
                     "--set", "NCCL_MIN_NCHANNELS=64", *KERNEL)
    return int(rows[0]["ctas"])


def main() -> None:
    os.environ["PATH"] = f"{Path(__file__).resolve().parents[1] / 'build'}:{os.environ['PATH']}"
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    os.makedirs(sys.argv[1], exist_ok=True)
    os.chdir(sys.argv[1])
    alone = mean_times(sweep("alone", "fitted.db"), "time_us")
    sweep("calibration", "fitted.db", "--beside", CALIBRATION)
    collbench("fit", "--db", "fitted.db", "-o", "gpu.yaml")
    behind: dict[str, list[float]] = {"tuned": [], "fastest alone": []}
    print("products   MiB  best  tuned  behind_pct  alone  behind_pct")
    for series in sys.argv[2:] or SERIES:
        products = Path(f"{series}.trace.json")
        if not products.exists():
            record(series, products)
        rows = [row for i in range(PASSES)
                for row in sweep(f"{series}-{i}", "judging.db", "--beside", series, "--seed", str(i + 1))]
        for size, times in mean_times(rows, "pair_us").items():
            best = min(times, key=times.__getitem__)
            line = f"{series:9} {size >> 20:4} {best:5}"
            for name, ctas in zip(behind, (pick(products, size), min(alone[size], key=alone[size].__getitem__))):
                behind[name].append(100 * (times[ctas] / times[best] - 1))
                line += f" {ctas:6} {behind[name][-1]:11.1f}"
            print(line, flush=True)
    for name, losses in behind.items():
        print(f"{name}: {statistics.mean(losses):.1f}% behind the best measured on average, {max(losses):.1f}% at "
              f"worst, and within 3% for {sum(loss <= 3 for loss in losses)} of {len(losses)} pairs")


if __name__ == "__main__":
    main()
