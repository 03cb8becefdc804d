# Training, and the peers that benchmarks compare with. Not needed to build or test.
channels: [conda-forge, nodefaults]
dependencies:
  - python=3.12
  - scikit-learn=1.9.1
  - librosa=1.0.0
  - mir_eval=0.8.2
  - pretty_midi=0.2.9
  - pytorch-cpu=2.13.0
