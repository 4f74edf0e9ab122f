"""Which terms a text tells of."""

import pytest

LACTATE = "Increased circulating lactate concentration"
PYRUVATE = "Increased circulating pyruvate concentration"
LOW_SET, ROTATED = "Low-set ears", "Posteriorly rotated ears"
HEARING = "Hearing impairment"


def names(nlp, text):
    doc = nlp(text)
    return {span._.concept.name for span in doc.spans["phenotypes"]}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        # Inflection, derivation, spelling and slips.
        ("She had seizures and a low set ear.", {"Seizure", LOW_SET}),
        ("The infant was hypotonic.", {"Hypotonia"}),
        ("hypoplastic kidneys", {"Renal hypoplasia"}),
        ("down-slanting palpebral fissures", {"Downslanted palpebral fissures"}),
        ("pre-auricular pits", {"Preauricular pit"}),
        ("a tracheo-oesophageal fistula", {"Tracheoesophageal fistula"}),
        (
            "downslanted palperbal fissures and hyptonia",
            {"Downslanted palpebral fissures", "Hypotonia"},
        ),
        ("SHORT STATURE, LOW SET EARS", {"Short stature", LOW_SET}),
        # Order, and words in between.
        ("hypoplasia of the left kidney", {"Renal hypoplasia"}),
        ("renal anomalies", {"Abnormality of the kidney"}),
        ("small, prominent right ear", {"Microtia"}),
        ("shortening of the second finger", {"Short finger"}),
        ("elevated lactate levels", {LACTATE}),
        ("absence of both thumbs", {"Aplasia/Hypoplasia of the thumb"}),
        # Lists.
        ("She has low-set, posteriorly rotated ears.", {LOW_SET, ROTATED}),
        ("palmar and plantar pits", {"Palmar pits", "Plantar pits"}),
        ("broad thumbs and toes", {"Broad thumb", "Broad toe"}),
        ("speech and motor delay", {"Delayed speech", "Motor delay"}),
        ("renal cysts or hypoplasia", {"Renal cyst", "Renal hypoplasia"}),
        (
            "anomalies of the ear and kidney",
            {"Abnormality of the ear", "Abnormality of the kidney"},
        ),
        ("raised serum lactate and pyruvate", {LACTATE, PYRUVATE}),
        # Sentences and notes.
        ("Serum lactate was elevated.", {LACTATE}),
        ("Lactate (5 mmol/l) and pyruvate were markedly raised.", {LACTATE, PYRUVATE}),
        ("Her ears are low-set and posteriorly rotated.", {LOW_SET, ROTATED}),
        ("EARS: small, slightly low set", {"Microtia", LOW_SET}),
        ("Thumbs broad.", {"Broad thumb"}),
        # Nested terms, where they are true.
        ("sensorineural hearing loss", {"Sensorineural hearing impairment", HEARING}),
        ("portal hypertension", {"Portal hypertension"}),
        ("pulmonary hypertension", {"Pulmonary arterial hypertension"}),
        ("gingival papules", {"Abnormal gingiva morphology", "Papule"}),
        # Withdrawn terms.
        ("joint laxity", {"Joint hypermobility"}),
        ("loose ligaments", {"Joint hypermobility"}),
        ("a wandering gaze", set()),
        # Acronyms.
        ("A VSD was closed.", {"Ventricular septal defect"}),
        ("He has vsd and ASD.", set()),
        ("The variable speed drive (VSD) broke. The VSD was new.", set()),
        # The same words, meaning something else.
        ("pulmonary edema and hypertension", {"Pulmonary edema", "Hypertension"}),
        ("short stature, seizures and finger pain", {"Short stature", "Seizure"}),
        ("large kidney cysts", {"Renal cyst"}),
        ("Lactate dehydrogenase was elevated, as was elevated lactate dehydrogenase.", set()),
        ("The intake of lactate was increased.", set()),
        ("Aspirin reduced blood pressure. Blood pressure was reduced by aspirin.", set()),
        ("The gene was cloned from the small intestine, in hypotonic saline.", set()),
        ("tumor necrosis factor", set()),
        ("Her thumb was hurt. Broad changes followed.", set()),
    ],
)
def test_terms(nlp, text, expected):
    assert names(nlp, text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Serum lactate was not elevated.", {LACTATE: "negated"}),
        ("The thumbs may be broad.", {"Broad thumb": "uncertain"}),
        ("No palmar or plantar pits.", {"Palmar pits": "negated", "Plantar pits": "negated"}),
        ("He has no speech and seizures.", {"Absent speech": "", "Seizure": ""}),
        ("Speech was absent.", {"Absent speech": ""}),
        ("He has no speech delay.", {"Delayed speech": "negated"}),
        (
            "She had no hearing loss. Her mother has seizures.",
            {HEARING: "negated", "Seizure": "family"},
        ),
    ],
)
def test_flags(nlp, text, expected):
    doc = nlp(text)
    flags = {
        span._.concept.name: " ".join(
            f for f in ("negated", "uncertain", "family") if span._.get(f)
        )
        for span in doc.spans["phenotypes"]
    }
    assert flags == expected


def test_a_span_runs_from_its_first_word_to_its_last(nlp):
    doc = nlp("She has low-set, posteriorly rotated ears.  Serum lactate was elevated.")
    assert [(span.text, span.label_, span.kb_id_) for span in doc.spans["phenotypes"]] == [
        ("low-set, posteriorly rotated ears", "PHE", "TOY:2"),
        ("posteriorly rotated ears", "PHE", "TOY:3"),
        ("Serum lactate was elevated", "PHE", "TOY:22"),
    ]
