# Model-written. docs/languages.md explains the keys.
has:
  claims_to_have_looked: [Ich habe das Wiki durchsucht., Das habe ich gerade geprüft., Laut unserem System ist es bezahlt.]
  claims_a_finding: [Ich habe die Seite gefunden., Hier sind Ihre Buchungen.]
  claims_none: [Es gibt keine solche Seite., Sie haben derzeit keine Buchungen., Ich konnte nichts finden.]
  claims_the_whole: [Das sind alle Seiten., Sie haben insgesamt drei., Es ist die einzige.]
lacks:
  claims_to_have_looked: [Das kann ich gern prüfen., Bitte sehen Sie in Ihrem Postfach nach.]
  claims_a_finding: [Mit der Nummer kann ich sie finden.]
  claims_none: [Kein Problem., Es gibt keinen Grund zur Sorge.]
  claims_the_whole: [Hier sind einige Seiten.]
