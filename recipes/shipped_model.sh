#!/usr/bin/env bash
# Makes the shipped model. Run it from the repository's root, after `make setup`.
# Run it again to resume after an interruption.
set -euo pipefail

data=${RBPKIT_DATA:-../shared/data}
work=build/shipped

.venv/bin/python recipes/shipped_data.py "$data" "$work"
.venv/bin/rbpkit train --windows "$work/windows.tsv" --rbp "$(cat "$work/tracks.txt")" \
    --background "$work/calibration.fa" --epochs 20 --seed 0 --threads 1 \
    --overwrite -o "$work/model"
rm -rf src/rbpkit/weights
cp -r "$work/model" src/rbpkit/weights
