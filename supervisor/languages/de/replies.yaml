# Written by a language model, and not reviewed by a native speaker.
greeting: "Hallo! Bei diesen Themen kann ich helfen: {{ topics }}. Worum geht es?"
thanks: Gern geschehen! Kann ich sonst noch etwas für Sie tun?
goodbye: Auf Wiedersehen, und danke für Ihre Nachricht.
acknowledged: In Ordnung. Kann ich sonst noch etwas für Sie tun?
out_of_scope: "Dabei kann ich leider nicht helfen. Meine Themen sind: {{ topics }}."
not_understood: "Das habe ich leider nicht verstanden. Meine Themen sind: {{ topics }}. Können Sie es anders formulieren?"
which: Ich möchte sichergehen. Was davon brauchen Sie?
is_it_this: "Nur zur Sicherheit, geht es darum: {{ title }}?"
a_person: mit einem Menschen sprechen
something_about: "etwas anderes zum Thema {{ topic }}"
no_tool: Das kann ich nicht selbst erledigen.
not_sure: Darauf habe ich keine verlässliche Antwort.
left_alone: In Ordnung, ich ändere nichts.
only_if_asked: Ich habe nichts geändert. Wenn Sie es möchten, sagen Sie einfach Bescheid.
needs_plain_yes: Ich habe es noch nicht ausgeführt, denn ich brauche ein klares Ja oder Nein.
nothing_to_confirm: Ich habe nichts geändert, denn ich weiß nicht, worauf sich das Ja bezieht. Was möchten Sie tun?
ask: "Dafür brauche ich noch eine Angabe: {{ hint or name }}. Wie lautet sie?"
ask_choice: Was davon meinen Sie?
ask_yes_or_no: "{{ hint or name | capitalize }}: ja oder nein?"
ask_again: Damit konnte ich leider nichts anfangen.
unknown_value: "Ich konnte {{ value }} nicht finden."
more_choices: Falls es nicht dabei ist, nennen Sie mir die Nummer oder den Namen.
offer_person: Soll ich das an unser Team weitergeben?
handed_off: Ich habe das Gespräch an unser Team weitergegeben. Jemand antwortet Ihnen hier, und bis dahin helfe ich gern weiter.
already_handed_off: Das Gespräch liegt bereits bei unserem Team, und jemand antwortet Ihnen hier.
staff_in: "Unser Team ist gerade im Dienst."
staff_in_until: "Unser Team ist noch bis {{ time }} Uhr ({{ zone }}) im Dienst."
staff_away: "Unser Team ist gerade nicht im Dienst. Es ist am {{ day }}, ab {{ time }} Uhr ({{ zone }}) wieder da."
ticket_closed: Unser Team hat diese Anfrage abgeschlossen. Ich bin da, falls Sie noch etwas brauchen.
confirm: Soll ich das ausführen? (ja/nein)
confirm_all: "Soll ich {{ 'beides' if count == 2 else 'das alles' }} ausführen? (ja/nein)"
needs_staff: Unser Team muss das ebenfalls genehmigen.
take_your_time: Lassen Sie sich Zeit. Ich warte auf Ihre Antwort.
which_one: Ich weiß nicht, was davon Sie ändern möchten. Bitte nennen Sie es zusammen mit dem neuen Wert.
not_done: "Das habe ich nicht ausgeführt: {{ summary }}."
not_done_yet: Ich habe es noch nicht ausgeführt.
waits_for_you: "Das ist noch nicht ausgeführt, weil Ihre Bestätigung fehlt: {{ summary }}."
earlier: "Zu Ihrer früheren Anfrage: {{ account }}"
cannot_change: Das kann ich nicht selbst ändern oder rückgängig machen.
next_up: "Danach kümmere ich mich darum: {{ request }}."
change_let_go: Die gewünschte Änderung habe ich nicht vorgenommen.
let_go: "Das habe ich nicht ausgeführt. Sagen Sie Bescheid, wenn Sie es noch möchten: {{ request }}."
confirm_for_staff: Unser Team muss das genehmigen. Soll ich es weiterleiten? (ja/nein)
waits_for_staff: >
  Das wartet jetzt auf die Genehmigung unseres Teams. Ich melde mich hier, sobald entschieden ist.
  Um es zurückzunehmen, schreiben Sie „Anfrage zurückziehen“.
withdrawing: "Diese Anfrage zurückziehen: {{ summary }}"
too_many_waiting: Heute kann ich keine weiteren Anfragen von Ihnen an unser Team senden. Bitte versuchen Sie es morgen wieder.
too_many_tickets: Heute kann ich keine weiteren Gespräche an unser Team weitergeben. Es antwortet in denen, die ihm vorliegen.
action_running: "Ich arbeite daran: {{ summary }}. Ich melde mich hier, sobald es erledigt ist."
action_settling: "Das ist unterwegs, aber noch nicht abgeschlossen: {{ summary }}. Ich melde mich hier, sobald das Ergebnis feststeht."
action_succeeded: "Erledigt: {{ summary }}."
action_failed: "Das hat nicht geklappt, und es wurde nichts geändert: {{ summary }}."
action_held: "Das hat nicht geklappt, weil eine frühere Anfrage noch nicht abgeschlossen ist: {{ summary }}."
action_rejected: "In Ordnung, das habe ich verworfen: {{ summary }}."
action_replaced: "Die frühere Anfrage habe ich verworfen: {{ summary }}."
action_by_staff: "Unser Team hat diese Anfrage abgelehnt: {{ summary }}."
action_expired: "Das wurde nicht rechtzeitig bestätigt, daher wurde nichts geändert: {{ summary }}."
action_stale: "Ich habe das nicht ausgeführt, weil sich die Angaben seit Ihrer Anfrage geändert haben: {{ summary }}."
action_unknown: "Ich konnte nicht feststellen, ob das ausgeführt wurde: {{ summary }}. Unser Team prüft es, bitte fordern Sie es nicht erneut an."
unread_subject: "{{ name }}: Sie haben eine neue Nachricht"
unread_opening: "In Ihrer Unterhaltung mit {{ name }} gibt es Neues:"
unread_unproved: "In einem Chat mit {{ name }}, in dem diese Adresse angegeben wurde, wartet eine Nachricht. Falls das nicht Sie waren, können Sie diese E-Mail ignorieren."
unread_closing: Zum Weiterlesen oder Antworten öffnen Sie bitte den Chat. Eine Antwort auf diese E-Mail erreicht die Unterhaltung nicht.
staff_reason: "Grund: {{ reason }}"
other_currency: "Das wird in {{ currency }} geführt. Bitte nennen Sie den Betrag in {{ currency }}."
amount_too_fine: "Diesen Betrag gibt es in {{ currency }} nicht."
nothing_found: Dazu habe ich nichts gefunden.
not_in_documents: Dazu steht nichts in unseren Unterlagen.
no_sure_answer: Dazu habe ich in unseren Unterlagen keine sichere Antwort gefunden.
nearest_titles: "Das kommt Ihrer Frage am nächsten. Wählen Sie einen Eintrag, um ihn zu lesen:"
source: "Quelle: {{ title }}"
cut: Es gibt mehr, als ich hier zeigen kann.
part_unchecked: Einen Teil dieser Antwort, den ich nicht prüfen konnte, habe ich weggelassen.
ask_to_repeat: Möchten Sie dieselbe Anfrage noch einmal an unser Team stellen?
too_much: Das kann ich leider nicht ermitteln, weil ich nur einen Teil der Einträge sehe.
tool_failed: Bei uns ist leider etwas schiefgegangen. Bitte versuchen Sie es gleich noch einmal.
model_failed: Das kann ich gerade leider nicht beantworten. Bitte versuchen Sie es gleich noch einmal.
budget_exceeded: Ich musste leider vorzeitig abbrechen. Bitte versuchen Sie es noch einmal, oder fragen Sie eins nach dem anderen.
about_part: "Zu „{{ part }}“: {{ reply }}"
part_failed: "Zum Thema {{ topic }} habe ich keine Antwort bekommen, weil der Dienst gerade nicht verfügbar ist. Bitte fragen Sie das gleich noch einmal."
part_too_slow: "Zum Thema {{ topic }} habe ich keine Antwort bekommen, weil es zu lange gedauert hat. Bitte fragen Sie das gleich noch einmal."
part_over_budget: "Zum Thema {{ topic }} habe ich keine Antwort bekommen, weil ein Nutzungslimit erreicht ist. Bitte fragen Sie das einzeln."
needs_sign_in: Bitte melden Sie sich an, dann kann ich dabei helfen.
sign_in_by_code: Geben Sie Ihre E-Mail-Adresse in das Anmeldeformular ein, dann schicken wir Ihnen einen Code.
code_in_chat: Falls das ein Anmeldecode ist, geben Sie ihn bitte in das Anmeldeformular ein. Als Nachricht gilt er nicht.
address_in_chat: Um sich anzumelden, geben Sie Ihre E-Mail-Adresse bitte in das Anmeldeformular ein. Wir schicken Ihnen dann einen Code.
address_for_staff: Unser Team kann diese Adresse hier lesen. Wenn Sie bei einer Antwort eine E-Mail möchten, geben Sie sie bitte auch in das Formular ein.
code_subject: "Ihr Anmeldecode für {{ desk }}"
code_mail: "Ihr Code lautet {{ code }}\n\nGeben Sie ihn im Chat von {{ desk }} in das Anmeldeformular ein. Er gilt einmal und {{ minutes }} Minuten lang.\n\nGeben Sie ihn nicht weiter: Unser Team fragt nie danach. Falls Sie keinen Code angefordert haben, können Sie diese E-Mail ignorieren."
handed_over: "Ich habe das Gespräch an unser Team weitergegeben. Jemand antwortet Ihnen hier."
attachment_for_staff: "Anhänge kann ich nicht öffnen."
unreadable_for_staff: "Diese Nachricht kann ich nicht lesen."
failed_for_staff: "Diese Nachricht konnte ich leider nicht bearbeiten."
button_confirm: "Bestätigen"
button_decline: "Ablehnen"
button_is_old: "Diese Schaltfläche gehört zu einer früheren Nachricht und hat nichts bewirkt. Bitte antworten Sie auf meine letzte Frage, oder sagen Sie mir, was Sie brauchen."
sign_in_here: "Zum Anmelden schicken Sie mir nur die E-Mail-Adresse Ihres Kontos. Wir senden Ihnen dann einen Code."
address_unusable: "Diese Adresse kann ich nicht verwenden. Bitte schicken Sie nur eine, etwa name@example.com."
code_sent: "Falls ein Konto diese Adresse hat, ist ein sechsstelliger Code dorthin unterwegs. Schicken Sie ihn mir hier innerhalb von {{ minutes }} Minuten."
code_wrong: "Der Code ist falsch oder gilt nicht mehr. Versuchen Sie es noch einmal, oder schicken Sie Ihre Adresse für einen neuen."
code_limit: "Es wurden zu viele Codes angefordert. Verwenden Sie den letzten, oder versuchen Sie es später."
signed_in: "Danke, Sie sind angemeldet."
code_mail_for_a_channel: "Ihr Code lautet {{ code }}\n\nSchicken Sie ihn als Nachricht in dem Gespräch mit {{ desk }}, in dem Sie ihn angefordert haben. Er gilt einmal und {{ minutes }} Minuten lang.\n\nGeben Sie ihn sonst niemandem. Falls Sie keinen Code angefordert haben, können Sie diese E-Mail ignorieren."
not_proposed_in_a_draft: "Außerhalb des Entwurfsmodus würde ich um die Bestätigung hierfür bitten: {{ summary }}. Es wurde nichts vorgeschlagen oder geändert."
note_draft: "Entwurf, nicht gesendet:"
note_outcome: "Nicht gesendet, weil eine Person dieses Gespräch führt. Bitte weitergeben:"
note_undelivered: "Dies wurde nicht zugestellt ({{ cause }}):"
note_handover: "Vom Assistenten übergeben: {{ reason }}."
note_request: "Anliegen: {{ request }}"
note_guest: "Kunde: nicht angemeldet. Name und Adresse sind nicht bestätigt."
note_proved: "Kunde: {{ user }}, auf Ihrer Website angemeldet."
note_by_code: "Kunde: {{ user }}, mit einem Code per E-Mail angemeldet."
note_open_customer: "Vorgeschlagen, aber nicht bestätigt: {{ summary }}."
note_open_admin: "Wartet in der Konsole auf Freigabe: {{ summary }}."
note_open_running: "Bestätigt, das Ergebnis ist noch offen: {{ summary }}."
because_asked: "eine Person wurde gewünscht"
because_not_understood: "das Anliegen wurde nicht verstanden"
because_no_answer: "es gab keine Antwort"
because_refused: "eine Regel hat das Anliegen abgelehnt"
because_failed: "die Bearbeitung ist fehlgeschlagen"
because_sign_in: "die Anmeldung fehlt"
because_agent: "ein Agent hat um eine Person gebeten"
because_attachment: "die Nachricht hat einen Anhang"
because_unreadable: "die Nachricht hat keinen Text oder ist zu lang"
because_unproved: "die Nachricht kam per E-Mail und stammt vielleicht nicht vom Kontakt"
because_many_mails: "heute kamen sehr viele E-Mails, vielleicht automatisch"
because_no_button: "in dieser Sprache bestätigt nur eine Schaltfläche, und dieser Posteingang hat keine"
forbidden: Das ist für Ihr Konto leider nicht verfügbar.
not_listed: Das kann ich hier nicht tun.
invalid: Mit diesen Angaben konnte ich nichts anfangen.
paused: Das ist im Moment leider nicht verfügbar. Bitte versuchen Sie es später wieder.
use_the_button: Bitte antworten Sie mit der Schaltfläche. Auf eine getippte Antwort hin kann ich nichts ausführen.
use_the_button_for_staff: Unser Team muss das genehmigen. Um es weiterzuleiten, nutzen Sie bitte die Schaltfläche.
needs_the_button: Ich habe es noch nicht ausgeführt, denn es lässt sich nur mit der Schaltfläche bestätigen.
waits_for_staff_by_button: Das wartet jetzt auf die Genehmigung unseres Teams. Ich melde mich hier, sobald entschieden ist.
do_you_mean: "Meinen Sie {{ label }}?"
list_is_cut: Ich sehe nur einen Teil der Liste.
list_so_far: "Bisher habe ich: {{ things }}{% if more %} und {{ more }} weitere{% endif %}."
change_the_list: Was soll ich hinzufügen oder weglassen? Oder sagen Sie „nur diese“.
unclear_things: "Ich bin nicht sicher, was Sie mit {{ value }} meinen."
more_to_choose: Es gibt noch mehr. Wenn es nicht dabei ist, nennen Sie mir die Nummer oder den Namen.
name_several: Sie können mehrere nennen.
left_out: "Das kann ich nicht berücksichtigen, daher bleibt es weg: {{ wishes }}."
ask_day: An welchem Tag?
ask_time: Um wie viel Uhr?
one_day: Bitte nennen Sie einen Tag, zum Beispiel 14. März.
one_time: Bitte nennen Sie eine Uhrzeit, zum Beispiel 9:30 oder 18:00 Uhr.
