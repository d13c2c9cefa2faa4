"""From a model folder to scores and sites, without PyTorch."""
