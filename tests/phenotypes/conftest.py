"""A small ontology of our own, with made-up ids."""

import pytest

from nearner.pipes.loading import blank_pipeline

# Each term's name, then its synonyms. An indented term is a kind of the one above it.
TERMS = """
Abnormality of the ear
  Low-set ears
  Posteriorly rotated ears
  Microtia; Small ears
Hearing impairment; Hearing loss
  Sensorineural hearing impairment; Sensorineural hearing loss
  Conductive hearing impairment; Conductive hearing loss
Abnormality of the kidney
  Renal hypoplasia
  Renal cyst
  Enlarged kidney; Large kidney
Abnormal gingiva morphology
Papule
Preauricular pit
Palmar pits
Plantar pits
Broad thumb
Broad toe
Short finger
Short stature
Aplasia/Hypoplasia of the thumb
Increased circulating lactate concentration; Increased serum lactate
Increased circulating pyruvate concentration
Hypertension
Portal hypertension
Pulmonary arterial hypertension
Pulmonary edema
Hypotension; Reduced blood pressure
Hypotonia
Clonus
Seizure
Absent speech
Delayed speech; Speech delay
Motor delay
Intestinal hypoplasia
Neoplasm; Tumor
Joint hypermobility
Ventricular septal defect; VSD
Atrial septal defect; ASD
Autistic behavior; ASD
Downslanted palpebral fissures
Tracheoesophageal fistula
Abnormal esophagus morphology
"""
WITHDRAWN = """
[Term]
id: TOY:900
name: obsolete Joint laxity
is_obsolete: true
replaced_by: TOY:901

[Term]
id: TOY:901
name: obsolete Loose ligaments
is_obsolete: true
replaced_by: {hypermobility}

[Term]
id: TOY:902
name: obsolete Low-set, posteriorly rotated ears
is_obsolete: true
replaced_by: TOY:3

[Term]
id: TOY:903
name: obsolete Wandering gaze
is_obsolete: true
"""


@pytest.fixture(scope="session")
def ontology(tmp_path_factory):
    stanzas, ids, parent = ["format-version: 1.2\ndata-version: toy/releases/2024-02-29\n"], {}, ""
    for number, line in enumerate(TERMS.strip().splitlines(), 1):
        name, *synonyms = line.strip().split("; ")
        ids[name] = f"TOY:{number}"
        lines = ["[Term]", f"id: {ids[name]}", f"name: {name}"]
        lines += [f'synonym: "{one}" EXACT []' for one in synonyms]
        if line.startswith(" "):
            lines.append(f"is_a: {parent}")
        else:
            parent = ids[name]
        stanzas.append("\n".join(lines) + "\n")
    path = tmp_path_factory.mktemp("ontology") / "toy.obo"
    path.write_text("\n".join(stanzas) + WITHDRAWN.format(hypermobility=ids["Joint hypermobility"]))
    return path


@pytest.fixture(scope="session")
def nlp(ontology):
    nlp = blank_pipeline()
    for name in ("spelling", "sentences", "abbreviations", "phenotypes", "assertion"):
        nlp.add_pipe(f"nearner_{name}", name)
    nlp.get_pipe("phenotypes").initialize(path=ontology)
    return nlp
