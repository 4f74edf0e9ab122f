from nearner.formats.corpus import read_corpus
from nearner.formats.listing import input_files


def test_mentions_are_the_synonyms_of_an_abstracts_genes(tmp_path, quoted):
    files = {
        "fly/fly_synonyms.list": "G1\tsnow white\tWAS\twhite\nG2\tdusky\nG3\tgrumpy\n",
        "fly/FlyDevTest/text/fly_1.txt": "Snow-white (WAS) was dusky, not grumpy or whitened.\n",
        "fly/FlyDevTest/text/fly_2.txt": "A white fly.",
        "fly/FlyDevTest/fly_devtest_gene.list": "fly_1\tG1\tY\nfly_1\tG2\tN\n",
        "yeast/yeast_synonyms.list": "S1\tABC1\n",
        "yeast/YeastNoisyTraining/text/y_1.txt": "Loss of Abc1.",
        "yeast/YeastNoisyTraining/lists/genes": "y_1.txt\tS1\n",
    }
    for name, content in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(content)
    assert [file.stem for file in input_files(tmp_path)] == ["fly_1", "fly_2", "y_1"]
    records = read_corpus(tmp_path)
    assert [(record.domain, quoted(record)) for record in records] == [
        ("fly", [("Snow-white", "Gene"), ("WAS", "Gene")]),
        ("fly", []),
        ("yeast", [("Abc1", "Gene")]),
    ]
    assert records[2].mentions[0].kb_id == "S1"
