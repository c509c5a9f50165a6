# Written by a language model. The keys are those of en/documents.yaml.
stemmer: german
# Without those that an English document may be searched for, such as "hat", "war" and "bin".
stop_words: >
  aber als also am an auch auf aus bei bis bitte da damit dann das dass dem den denn der des die dies diese diesem diesen dieser
  dieses doch du durch ein eine einem einen einer eines er es etwas für gibt hab habe haben hallo danke ich ihr ihre ihrem ihren
  ihrer ihnen im in ist ja kann kannst können könnte könnten mal mein meine meinem meinen meiner mich mir mit möchte muss müssen
  nach nicht noch nur ob oder schon sehr sein seine sich sie sind so soll über um und uns unser unsere viel viele vom von vor wann
  warum was welche welchem welchen welcher welches wenn wer werden wie wieso wir wird wo wurde würde zu zum zur
abbreviations: [Nr, Str, bzw, ca, ggf, inkl, zzgl, evtl, Abs]
columns:
  question: [frage, fragen, anfrage]
  answer: [antwort, antworten, lösung]
  title: [titel, thema, betreff]
  body: [inhalt]
  price: [preis, gebühr]
  category: [kategorie, bereich, produkt, land]
  team_notes: [interne notiz, interne notizen, interner kommentar, interne bemerkung]
  aside: [nr, nummer, datum, zeit, kategorie, intern]
  draft: [entwurf]
  published: [veröffentlicht]
  private: [intern, privat, versteckt]
  public: [öffentlich, sichtbar, aktiv]
  audience: [sichtbarkeit, zielgruppe]
marks:
  withheld: [entwurf, unveröffentlicht, archiviert, gelöscht, intern]
  restricted: [intern, privat, mitarbeiter]
  affirmed: [ja, wahr]
  denied: [nein, falsch]
