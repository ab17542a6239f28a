# %% [markdown]
# # Benchmarks of @WEEK@ on a hosted GPU
#
# This notebook runs `make bench` on your own files. No points depend on it.
#
# 1. On your machine, run `make submit` in the week's folder. It writes `@WEEK@-handin.tar.gz`.
# 2. In Colab, choose **Runtime > Change runtime type > T4 GPU**, then **Runtime > Run all**.
# 3. When asked, upload that file and the week's archive, `@WEEK@.tar.gz`. If the course has sent
#    `@WEEK@-update.tar.gz`, upload that too.
#
# After you change your code, run `make submit` and **Run all** again, and upload only the new
# hand-in. On another Jupyter server, put the archives in the same folder as this notebook.

# %%
import os
import shutil
import subprocess
import tarfile
import tempfile
from pathlib import Path

from IPython.display import SVG, display

try:
    from google.colab import files as colab_files
except ImportError:
    colab_files = None

WEEK = "@WEEK@"
LABS = "@LABS@".split()


def run(*command):
    """Shows the command's output as it comes. Returns whether it succeeded."""
    with subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
                          stderr=subprocess.STDOUT, text=True, errors="replace") as process:
        for line in process.stdout:
            print(line, end="", flush=True)
    return process.returncode == 0


os.environ["PATH"] += ":/usr/local/cuda/bin"
if not (shutil.which("nvcc") and shutil.which("nvidia-smi") and run("nvidia-smi", "-L")):
    raise RuntimeError("There is no GPU or no nvcc. In Colab: Runtime > Change runtime type.")
if colab_files and not shutil.which("gnuplot"):
    run("apt-get", "update", "-qq")
    run("apt-get", "install", "-y", "-qq", "--no-install-recommends", *"@PACKAGES(gnuplot)".split())

# %% [markdown]
# ## Your files


# %%
def kind_of(path):
    """Goes by the contents, because browsers and Colab rename a file that comes twice."""
    if not (path.is_file() and tarfile.is_tarfile(path)):
        return None
    with tarfile.open(path) as archive:
        names = archive.getnames()
    if f"{WEEK}/Makefile" in names:
        return "week" if any(name.endswith("/answers.md") for name in names) else "update"
    return "hand-in" if any(f"{lab}/answers.md" in names for lab in LABS) else None


def unpack(archive, folder, *options):
    print("Using", archive.name)
    subprocess.run(["tar", "-xf", archive.resolve(), "-C", folder, *options], check=True)


if colab_files:
    colab_files.upload()
oldest_first = sorted(filter(Path.is_file, Path().iterdir()), key=os.path.getmtime)
newest = {kind_of(path): path for path in oldest_first}
for kind, name in ("week", f"{WEEK}.tar.gz"), ("hand-in", f"{WEEK}-handin.tar.gz"):
    if kind not in newest:
        raise RuntimeError(f"{name} is missing. Upload it, and run this cell again.")

week = Path(tempfile.mkdtemp()) / WEEK
for kind in "week", "update":
    if kind in newest:
        unpack(newest[kind], week.parent)
unpack(newest["hand-in"], week / "labs", "--exclude=*/plots")
with tarfile.open(newest["hand-in"]) as hand_in:
    labs = [lab for lab in LABS if f"{lab}/answers.md" in hand_in.getnames()]

# %% [markdown]
# ## The benchmarks
#
# A benchmark checks your results too, so it may stop at a task that you have not finished.

# %%
for lab in labs:
    print(f"\n== {lab} ==\n")
    if not run("make", "--no-print-directory", "-C", week / "labs" / lab, "bench"):
        print(f"The benchmark of {lab} did not finish. Does `make test` pass on your machine?")
    for plot in sorted((week / "labs" / lab).glob("plots/*.svg")):
        display(SVG(filename=str(plot)))

# %% [markdown]
# ## Download the tables and plots
#
# Move the download into the week's folder, and unpack it there. `make submit` then packs the plots.
#
#     tar --backup=numbered -xf @WEEK@-plots.tar.gz

# %%
results = sorted(week.glob("labs/*/plots/[!.]*"))
if not results:
    raise RuntimeError("No benchmark wrote a table. The cell above says why.")
with tarfile.open(f"{WEEK}-plots.tar.gz", "w:gz") as download:
    for result in results:
        download.add(result, result.relative_to(week))
print(f"Wrote {WEEK}-plots.tar.gz, with {len(results)} files.")
if colab_files:
    colab_files.download(f"{WEEK}-plots.tar.gz")
