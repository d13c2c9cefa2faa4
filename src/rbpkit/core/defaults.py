"""Defaults and choices that the command line shows without loading the code that uses them."""

from typing import Literal

ArchitectureName = Literal["scanner", "crbpsa"]
DescriptorName = Literal["pairing", "knfp", "circrna2vec", "dnabert"]
Split = Literal["grouped", "paper"]

MAX_P = 0.002
EPOCHS = 20
BACKBONE = "zhihan1996/DNA_bert_6"

METHODS = "crbpsa,scanner,kmer"
ABLATION = "knfp,circrna2vec,dnabert"
SEEDS = 10
SETS_URL = (
    "https://raw.githubusercontent.com/cc646201081/CRBPSA/"
    "c3ec5d073e2f90705ee0faa0773373bcf4d5e92b/Datasets/circRNA-RBP"
)
