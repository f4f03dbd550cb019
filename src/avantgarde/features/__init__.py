"""Images and texts in, vectors out."""

import os

# ONNX Runtime reads this once, as it loads, and otherwise reports usage to its makers.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
