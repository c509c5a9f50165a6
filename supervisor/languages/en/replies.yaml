greeting: "Hello! I can help with {{ topics }}. What do you need?"
thanks: You're welcome! Is there anything else I can help with?
goodbye: Goodbye, and thanks for getting in touch.
acknowledged: Okay. Is there anything else I can help with?
out_of_scope: "Sorry, that's not something I can help with. I can help with {{ topics }}."
not_understood: "Sorry, I didn't catch that. I can help with {{ topics }}. Could you put it another way?"
which: "I want to get this right. Which of these do you need?"
is_it_this: "Just to be sure, is this what you need: {{ title }}?"
a_person: talk to a person
something_about: "something else about {{ topic }}"
no_tool: I can't do that myself.
not_sure: I don't have a reliable answer to that.
left_alone: Okay, I won't change anything.
only_if_asked: I haven't changed anything. If you'd like to go ahead, just tell me.
needs_plain_yes: I haven't done it yet, because I need a plain yes or no.
nothing_to_confirm: I haven't changed anything, because I'm not sure what that yes is for. Tell me what you'd like to do.
ask: "Could you tell me the {% if hint[:4] == 'The ' %}{{ hint[4:] }}?{% else %}{{ name }}?{% if hint %} ({{ hint }}){% endif %}{% endif %}"
ask_choice: "Which {{ name }} do you mean?"
ask_yes_or_no: "{{ hint or name | capitalize }}: yes or no?"
ask_again: Sorry, I couldn't use that.
unknown_value: "I couldn't find {{ value }}."
more_choices: If it isn't listed, tell me its number or name.
offer_person: Would you like me to pass this to a person?
handed_off: I've passed this conversation to our team. A person will reply here, and I can keep helping in the meantime.
already_handed_off: Our team already has this conversation, and a person will reply here.
staff_in: "Our team is at work now."
staff_in_until: "Our team is at work now, until {{ time }} ({{ zone }})."
staff_away: "Our team is away now, and is back on {{ day }} at {{ time }} ({{ zone }})."
ticket_closed: Our team has closed this request. I'm here if you need anything else.
confirm: Shall I go ahead? (yes/no)
confirm_all: "Shall I go ahead with {{ 'both' if count == 2 else 'all of these' }}? (yes/no)"
needs_staff: Our team has to approve this too.
take_your_time: No rush. I'll wait for your answer.
which_one: I'm not sure which of these you'd like to change. Please name it together with the new value.
not_done: "I haven't done this: {{ summary }}."
not_done_yet: I haven't done it yet.
waits_for_you: "This hasn't been done, because it still needs your confirmation: {{ summary }}."
earlier: "About your earlier request: {{ account }}"
cannot_change: I can't change or undo that myself.
next_up: "After that, I'll come to this: {{ request }}."
change_let_go: I haven't made the change that you asked for.
let_go: "I've left this undone, so just ask if you still want it: {{ request }}."
confirm_for_staff: Our team has to approve this. Shall I send it to them? (yes/no)
waits_for_staff: >
  This now waits for our team's approval, and I'll tell you here once they have decided.
  To take it back, say "withdraw my request".
withdrawing: "Withdraw this request: {{ summary }}"
too_many_waiting: I can't send our team any more requests from you today. Please try again tomorrow.
too_many_tickets: I can't pass any more conversations to our team today. They will reply in those that they have.
action_running: "I'm working on it: {{ summary }}. I'll tell you here when it's done."
action_settling: "This is on its way, but it isn't complete yet: {{ summary }}. I'll tell you here how it ends."
action_succeeded: "Done: {{ summary }}."
action_failed: "This didn't go through, and nothing was changed: {{ summary }}."
action_held: "This didn't go through, because we're still checking on an earlier request: {{ summary }}."
action_rejected: "Okay, I've dropped this: {{ summary }}."
action_replaced: "I've dropped the earlier request: {{ summary }}."
action_by_staff: "Our team declined this request: {{ summary }}."
action_expired: "This wasn't confirmed in time, so nothing was changed: {{ summary }}."
action_stale: "I didn't go ahead, because the details have changed since you asked: {{ summary }}."
action_unknown: "I couldn't tell whether this went through: {{ summary }}. Our team will check, so please don't ask for it again."
unread_subject: "{{ name }}: you have a new message"
unread_opening: "There is news in your conversation with {{ name }}:"
unread_unproved: "A message is waiting in a chat with {{ name }} in which this address was given. If that wasn't you, you can ignore this mail."
unread_closing: To read more or to answer, please open the chat. A reply to this mail doesn't reach the conversation.
staff_reason: "Reason: {{ reason }}"
other_currency: "That is in {{ currency }}, so please give the amount in {{ currency }}."
amount_too_fine: "That isn't a possible amount in {{ currency }}."
nothing_found: I couldn't find anything for that.
not_in_documents: Our documents don't say anything about that.
no_sure_answer: I couldn't find a sure answer to that in our documents.
nearest_titles: "These come closest, and you can pick one to read it:"
source: "Source: {{ title }}"
cut: There is more than I can show here.
part_unchecked: I've left out a part of this answer that I couldn't check.
ask_to_repeat: Do you want to make the same request to our team again?
too_much: "Sorry, I can't work that out, because I can see only a part of the records."
tool_failed: Sorry, something went wrong on our side and I couldn't do that. Please try again in a moment.
model_failed: Sorry, I can't work that out right now. Please try again in a moment.
budget_exceeded: Sorry, I had to stop before finishing. Please try again, or ask for one thing at a time.
about_part: "About “{{ part }}”: {{ reply }}"
part_failed: "I couldn't get an answer about {{ topic }}, because that service isn't available right now. Please ask that part again in a moment."
part_too_slow: "I couldn't get an answer about {{ topic }}, because it took too long. Please ask that part again in a moment."
part_over_budget: "I couldn't get an answer about {{ topic }}, because a usage limit was reached. Please ask that part on its own."
needs_sign_in: Please sign in, and I can help with that.
sign_in_by_code: Enter your e-mail address in the sign-in form, and we will mail you a code.
code_in_chat: If that is a sign-in code, please enter it in the sign-in form. It doesn't work as a message.
address_in_chat: To sign in, please enter your e-mail address in the sign-in form, and we will mail you a code.
address_for_staff: Our team can read that address here. To get a mail when they answer, please also enter it in the form.
code_subject: "Your sign-in code for {{ desk }}"
code_mail: "Your code is {{ code }}\n\nEnter it in the sign-in form of the {{ desk }} chat. It works once, for {{ minutes }} minutes.\n\nGive it to no one: our staff never ask for it. If you did not ask for a code, you can ignore this mail."
handed_over: "I've passed this conversation to our team. A person will reply here."
attachment_for_staff: "I can't open attachments."
unreadable_for_staff: "I can't read that message."
failed_for_staff: "Sorry, I couldn't deal with that message."
button_confirm: "Confirm"
button_decline: "Decline"
button_is_old: "That button belongs to an earlier message, so it did nothing. Please answer my last question, or tell me what you need."
sign_in_here: "To sign in, send me just the e-mail address of your account, and we will mail you a code."
address_unusable: "I can't use that address. Please send just one, such as name@example.com."
code_sent: "If an account has that address, a six-digit code is on its way there. Send it to me here within {{ minutes }} minutes."
code_wrong: "That code is wrong, or can no longer be used. Try again, or send your address for a new one."
code_limit: "Too many codes were asked for. Use the last one, or try again later."
signed_in: "Thank you, you are signed in."
code_mail_for_a_channel: "Your code is {{ code }}\n\nSend it as a message in the conversation with {{ desk }} in which you asked for it. It works once, for {{ minutes }} minutes.\n\nGive it to no one else. If you did not ask for a code, you can ignore this mail."
not_proposed_in_a_draft: "Outside draft mode, I would ask the customer to confirm this: {{ summary }}. Nothing was proposed or changed."
note_draft: "Draft, not sent:"
note_outcome: "Not sent, because a person has this conversation. Please tell the customer:"
note_undelivered: "This did not reach the customer ({{ cause }}):"
note_handover: "Handed over by the assistant: {{ reason }}."
note_request: "Request: {{ request }}"
note_guest: "Customer: not signed in. Their name and address are not proved."
note_proved: "Customer: {{ user }}, signed in on your site."
note_by_code: "Customer: {{ user }}, signed in with a mailed code."
note_open_customer: "Proposed, and not confirmed: {{ summary }}."
note_open_admin: "Waits for approval in the console: {{ summary }}."
note_open_running: "Confirmed, and its outcome is not known yet: {{ summary }}."
because_asked: "the customer asked for a person"
because_not_understood: "it did not understand the request"
because_no_answer: "it had no answer"
because_refused: "a rule refused the request"
because_failed: "serving the request failed"
because_sign_in: "the customer is not signed in"
because_agent: "one of its agents asked for a person"
because_attachment: "the message has an attachment"
because_unreadable: "the message has no text, or is too long"
because_unproved: "the message came by mail, so it may not be the contact's"
because_many_mails: "very many mails came today, perhaps from a robot"
because_no_button: "this language needs a button to confirm, and this inbox has none"
forbidden: Sorry, that isn't available for your account.
not_listed: I can't do that here.
invalid: I couldn't use the details given.
paused: Sorry, that is unavailable for the moment. Please try again later.
do_you_mean: "Do you mean {{ label }}?"
list_is_cut: I can see only a part of the list.
list_so_far: "So far I have: {{ things }}{% if more %} and {{ more }} more{% endif %}."
change_the_list: "What should I add or leave out? Or say \"just those\"."
unclear_things: "I'm not sure what you mean by {{ value }}."
more_to_choose: There are more. If it isn't listed, tell me its number or name.
name_several: You can name several.
use_the_button: Please answer with the button. I can't go ahead on typed words.
use_the_button_for_staff: Our team has to approve this. To send it to them, please use the button.
needs_the_button: I haven't done it yet, because only the button can confirm it.
waits_for_staff_by_button: This now waits for our team's approval, and I'll tell you here once they have decided.
left_out: "I can't take this into account, so it is left out: {{ wishes }}."
ask_day: On which day?
ask_time: At what time?
one_day: Please name one day, such as 14 March.
one_time: Please name one time, such as 9:30 am or 18:00.
