"""Fail if what `spacy project run all` left falls short of the published figures."""

import json
from pathlib import Path
from statistics import mean

import spacy

from nearner.cli.app import run_script
from nearner.files.errors import NearnerError
from nearner.study.comparison.results import load_results

LEAST_POS_ACCURACY = 0.98
#: Below the manual's figure, as scores move a little from one processor to another.
LEAST_BIORED_F1 = 0.88
#: What unlabelled text must add to the F1 on a held-out organism, on average.
LEAST_UNLABELLED_GAIN = 0.1
LEAST_ID_F1 = {"GGP": 0.72, "DIS": 0.77, "CHE": 0.76, "ORG": 0.95}
LEAST_PHENOTYPE_F1 = {"document": 0.75, "mention": 0.72}


def check_results(
    metrics: Path = Path("metrics"), pipeline: Path = Path("training/en_nearner_md")
) -> None:
    faults = []
    for study in ("paper", "default"):
        results = load_results(metrics / study)
        for target in results.targets:
            for strategy in target.strategies:
                ours = 100 * strategy.overall.f
                paper = results.published[target.name][f"f1/{strategy.name}/ALL"]
                name = f"{study}.cfg, {target.name}, {strategy.name}"
                print(f"{name}: F1 {ours:.1f}, the paper's {paper}")
                if ours < paper:
                    faults.append(f"{name} is below the paper")
    if json.loads((metrics / "helpers.json").read_text())["pos"]["accuracy"] < LEAST_POS_ACCURACY:
        faults.append(f"the POS tagger's accuracy is below {LEAST_POS_ACCURACY}")
    if json.loads((metrics / "medline.json").read_text())["BioRED, All"]["f"] < LEAST_BIORED_F1:
        faults.append(f"{pipeline} has an F1 below {LEAST_BIORED_F1} on BioRED")
    ids = json.loads((metrics / "ids.json").read_text())
    for label, least in LEAST_ID_F1.items():
        if ids[label]["document"]["f"] < least:
            faults.append(f"the ids of {label} have an F1 below {least} on BioRED")
    phenotypes = json.loads((metrics / "phenotypes.json").read_text())["GSC+ test, phenotypes"]
    for level, least in LEAST_PHENOTYPE_F1.items():
        if phenotypes[level]["f1"] < least:
            faults.append(f"the phenotypes have an F1 below {least} on GSC+, by {level}")
    runs = json.loads((metrics / "organisms/results.json").read_text())["runs"]
    if mean(run["adapted"][0]["f"] - run["scores"][0]["f"] for run in runs) < LEAST_UNLABELLED_GAIN:
        faults.append(f"unlabelled text gains less than {LEAST_UNLABELLED_GAIN} on the organisms")
    doc = spacy.load(pipeline)("PTPN11 is mutated in patients with LEOPARD syndrome.")
    if ("PTPN11", "GGP", "NCBIGene:5781") not in [(e.text, e.label_, e.kb_id_) for e in doc.ents]:
        faults.append(f"{pipeline} does not find and link PTPN11")
    if faults:
        raise NearnerError("; ".join(faults))


if __name__ == "__main__":
    run_script(check_results)
