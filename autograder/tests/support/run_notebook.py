"""run_notebook.py NOTEBOOK: runs its cells in order, with stand-ins for IPython and Colab."""
import json
import sys
from types import SimpleNamespace

sys.modules["IPython.display"] = SimpleNamespace(
    SVG=lambda filename: filename, display=lambda plot: print("Shown:", plot))
sys.modules["google.colab"] = SimpleNamespace(files=SimpleNamespace(
    upload=lambda: print("Asked for an upload."), download=lambda name: print("Downloaded:", name)))

with open(sys.argv[1], encoding="utf-8") as notebook:
    cells = json.load(notebook)["cells"]
variables = {}
for cell in cells:
    if cell["cell_type"] == "code":
        exec(cell["source"], variables)
