"""`make generate`."""

import shutil

from fleethub.charts import chart_path
from fleethub.charts.generated import generated_files

for side in ("hub", "member"):
    files = generated_files(side)
    shutil.rmtree(chart_path(side) / "generated", ignore_errors=True)
    for name, text in files.items():
        file = chart_path(side) / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text)
