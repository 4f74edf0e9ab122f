# Every corpus that the project converts. docs/corpora.md explains the keys.
# The order matters: where two corpora that teach `medline` share a text, the first keeps it.

biored:
  title: BioRED
  credit: Luo et al. 2022, NCBI
  licence: Public domain, by NCBI's notice
  reader: pubtator
  domain: medline
  teaches: [medline]
  labels: {GeneOrGeneProduct: GGP, DiseaseOrPhenotypicFeature: DIS, ChemicalEntity: CHE,
           OrganismTaxon: ORG, SequenceVariant: VAR, CellLine: CELL}
  annotates: [CELL, CHE, DIS, GGP, ORG, VAR]
  splits:
    dev: {files: [biored/Dev.PubTator], documents: 100, mentions: 3533}
    train: {files: [biored/Train.PubTator], documents: 400, mentions: 13351}
    test: {files: [biored/Test.PubTator], documents: 100, mentions: 3535}

bc5cdr:
  title: BC5CDR
  credit: Li et al. 2016, BioCreative V
  licence: Public Domain Mark 1.0, per BigBIO
  reader: pubtator
  teaches: [medline, word_classes]
  labels: {Chemical: CHE, Disease: DIS}
  annotates: [CHE, DIS]
  splits:
    dev: {files: [biocreative/bc5cdr/CDR_DevelopmentSet.PubTator.txt], documents: 500, mentions: 9591}
    train: {files: [biocreative/bc5cdr/CDR_TrainingSet.PubTator.txt], documents: 500, mentions: 9385}
    test: {files: [biocreative/bc5cdr/CDR_TestSet.PubTator.txt], documents: 500, mentions: 9809}

ncbi-disease:
  title: NCBI-disease
  credit: Doğan, Leaman and Lu 2014, NCBI
  licence: Public domain, by NCBI's notice
  reader: pubtator
  teaches: [medline, word_classes]
  labels: {SpecificDisease: DIS, DiseaseClass: DIS, Modifier: DIS, CompositeMention: DIS}
  annotates: [DIS]
  splits:
    dev: {files: [ncbi-disease/NCBIdevelopset_corpus.txt], documents: 100, mentions: 787}
    train: {files: [ncbi-disease/NCBItrainset_corpus.txt], documents: 593, mentions: 5145}
    test: {files: [ncbi-disease/NCBItestset_corpus.txt], documents: 100, mentions: 960}

# Four documents of the next five corpora have offsets that contradict their quoted text. They are
# left out, and not counted here.
nlm-gene:
  title: NLM-Gene
  credit: Islamaj et al. 2021, NLM
  licence: CC0 1.0, per BigBIO
  reader: pubtator
  teaches: [medline]
  labels: {Gene: GGP, FamilyName: GGP, DomainMotif: null, Cell: null, ChromosomeLocation: null}
  annotates: [GGP]
  splits:
    train: {files: [aioner/NLMgene_Train.PubTator], documents: 449, mentions: 13755}

gnormplus:
  title: GNormPlus
  credit: Wei, Kao and Lu 2015, NCBI
  licence: None of its own; NCBI distributes this copy in AIONER, under the MIT licence
  reader: pubtator
  teaches: [medline]
  labels: {Gene: GGP, FamilyName: GGP, DomainMotif: null}
  annotates: [GGP]
  splits:
    train: {files: [aioner/GNormPlus_Train.PubTator], documents: 431, mentions: 5770}

species-800:
  title: Species-800
  credit: Pafilis et al. 2013
  licence: None found of its own; NCBI distributes this copy in AIONER, under the MIT licence
  reader: pubtator
  teaches: [medline]
  labels: {Species: ORG}
  annotates: [ORG]
  splits:
    train: {files: [aioner/SPECIES_Train.PubTator], documents: 639, mentions: 3053}

linnaeus:
  title: LINNAEUS
  credit: Gerner, Nenadic and Bergman 2010
  licence: CC BY 4.0, per BigBIO
  reader: pubtator
  pmids: false
  teaches: [medline]
  labels: {Species: ORG}
  annotates: [ORG]
  splits:
    train: {files: [aioner/Linnaeus_Train.PubTator], documents: 80, mentions: 2321}

bio-id:
  title: Bio-ID
  credit: Arighi et al. 2017, from SourceData's curators
  licence: None found of its own; NCBI distributes this copy in AIONER, under the MIT licence
  reader: pubtator
  pmids: false
  teaches: [medline]
  labels: {CellLine: CELL}
  annotates: [CELL]
  splits:
    train: {files: [aioner/BioID_Train_revision.PubTator], documents: 9703, mentions: 4136}

chemprot:
  title: ChemProt
  credit: Krallinger et al. 2017, BioCreative VI
  licence: Public Domain Mark 1.0, per BigBIO
  reader: chemprot
  teaches: [medline]
  labels: {CHEMICAL: CHE, GENE-Y: GGP, GENE-N: GGP}
  annotates: [CHE, GGP]
  splits:
    dev:
      files: [biocreative/chemprot/chemprot_development_abstracts.tsv,
              biocreative/chemprot/chemprot_development_entities.tsv]
      documents: 612
      mentions: 15567
    train:
      files: [biocreative/chemprot/chemprot_training_abstracts.tsv,
              biocreative/chemprot/chemprot_training_entities.tsv]
      documents: 1020
      mentions: 25752

anatem:
  title: AnatEM
  credit: Pyysalo and Ananiadou 2014
  licence: CC BY-SA 3.0
  reader: conll
  teaches: [medline]
  labels: {Anatomy: ANA}
  annotates: [ANA]
  splits:
    dev: {files: [anatem/devel.tsv], documents: 226, mentions: 2139}
    train: {files: [anatem/train.tsv], documents: 616, mentions: 6946}
    test: {files: [anatem/test.tsv], documents: 405, mentions: 4616}

# It has no development split, so every tenth training sentence is held out as one.
bc2gm:
  title: BC2GM
  credit: Smith et al. 2008, BioCreative II
  licence: Public domain
  reader: bc2gm
  teaches: [word_classes]
  labels: {Gene: GGP}
  annotates: [GGP]
  splits:
    dev: {files: &bc2gm [biocreative/bc2gm/train/train.in, biocreative/bc2gm/train/GENE.eval],
          part: tenth, documents: 1500, mentions: 1844}
    train: {files: *bc2gm, part: rest, documents: 13500, mentions: 16421}
    test: {files: [biocreative/bc2gm/test/test.in, biocreative/bc2gm/test/GENE.eval],
           alternatives: biocreative/bc2gm/test/ALTGENE.eval, documents: 5000, mentions: 6331}

c1:
  title: C1, auto-immune diseases
  credit: Collier, Paster and Tran 2014, the PhenoMiner project
  licence: None beside the file; the project's data is CC BY 4.0
  reader: c1
  evaluation: true
  annotates: [ANA, CHE, DIS, GGP, ORG, PHE]
  splits:
    all: {files: [phenominer/c1.corpus, boundaries/c1_document_starts.txt], documents: 112,
          mentions: {ANA: 188, CHE: 48, DIS: 875, GGP: 1611, ORG: 764, PHE: 472}}

c2:
  title: C2, cardiovascular diseases
  credit: Collier, Paster and Tran 2014, the PhenoMiner project
  licence: None beside the file; the project's data is CC BY 4.0
  reader: c2
  evaluation: true
  annotates: [ANA, CHE, DIS, GGP, ORG, PHE]
  splits:
    all: {files: [phenominer/c2.corpus], documents: 80,
          mentions: {ANA: 193, CHE: 132, DIS: 929, GGP: 728, ORG: 751, PHE: 1211}}

deca:
  title: DECA
  credit: Wang, Tsujii and Ananiadou 2010, in HUNER's conversion
  licence: Not stated
  reader: deca
  evaluation: true
  annotates: [Gene]
  splits:
    fly: {files: &deca [biocreative/deca, boundaries/deca_organisms.tsv], part: fly,
          documents: 75, mentions: 758}
    mouse: {files: *deca, part: mouse, documents: 176, mentions: 1706}
    yeast: {files: *deca, part: yeast, documents: 79, mentions: 512}
    human: {files: *deca, part: human, documents: 243, mentions: 3285}

gscplus:
  title: GSC+
  credit: Lobo, Lamurias and Couto 2017, in PhenoTagger's copy
  licence: MIT (its repository)
  reader: gscplus
  evaluation: true
  annotates: [PHE]
  splits:
    dev: {files: [gscplus/corpus.zip], part: dev, documents: 22, mentions: 173}
    test: {files: [gscplus/corpus.zip], part: test, documents: 206, mentions: 1949}

genia:
  title: The GENIA treebank
  credit: The GENIA project
  licence: Annotations CC BY 3.0
  reader: treebank
  teaches: [helpers, word_classes]
  splits:
    pos: {files: [genia/treebank.tar.gz], part: pos, documents: 1999}
    chunk: {files: [genia/treebank.tar.gz], part: chunk, documents: 1999}

jnlpba:
  title: JNLPBA
  credit: The GENIA project
  licence: Annotations CC BY 3.0
  reader: nlpba
  teaches: [helpers]
  annotates: [ANA, GGP]
  splits:
    all: {files: [genia/nlpba.corpus], documents: 2007}

pubmed:
  title: Unlabelled PubMed abstracts
  credit: automaxo, epi4GARD, and ASReview's copy of Cohen 2006
  licence: MIT, public domain and MIT (their repositories)
  reader: abstracts
  teaches: [word_classes]
  splits:
    all: {files: [unlabelled], documents: 14933}
