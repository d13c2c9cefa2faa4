#!/usr/bin/env bash
# Makes the figures of docs/crbpsa.md. Run it from the repository's root, after `make setup`.
# Run it again to resume. Without --rbp it runs all 37 sets, for which a GPU is advisable.
set -euo pipefail

out=build/crbpsa
.venv/bin/rbpkit benchmark "${RBPKIT_DATA:-../shared/data}/circrna37/sets" -o "$out" \
    --rbp WTAP,FOX2,ALKBH5,FXR1,C17ORF85,QKI,TNRC6,TAF15 \
    --ablation WTAP,QKI --descriptors knfp,circrna2vec --stability WTAP --threads 1
cp "$out"/*.svg docs/figures/
