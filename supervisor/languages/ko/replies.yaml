greeting: "안녕하세요! {{ topics }} 관련 문의를 도와드릴 수 있어요. 무엇을 도와드릴까요?"
thanks: 도움이 되어 기뻐요. 더 필요하신 게 있으신가요?
goodbye: 문의해 주셔서 감사합니다. 좋은 하루 보내세요.
acknowledged: 네, 더 필요하신 게 있으시면 말씀해 주세요.
out_of_scope: "죄송하지만 그 내용은 도와드리기 어려워요. {{ topics }} 관련 문의를 도와드릴 수 있어요."
not_understood: "죄송해요, 잘 이해하지 못했어요. {{ topics }} 관련 문의를 도와드릴 수 있어요. 다르게 말씀해 주시겠어요?"
which: 정확히 도와드리고 싶어요. 다음 중 어떤 것이 필요하신가요?
is_it_this: "확인차 여쭤볼게요. 필요하신 것이 '{{ title }}' 맞나요?"
a_person: 상담원 연결
something_about: "{{ topic }} 관련 기타 문의"
no_tool: 그 요청은 제가 직접 처리할 수 없어요.
not_sure: 그 부분은 정확한 답을 드리기 어려워요.
left_alone: 네, 아무것도 변경하지 않을게요.
only_if_asked: 아무것도 변경하지 않았어요. 진행을 원하시면 말씀해 주세요.
needs_plain_yes: 아직 진행하지 않았어요. 네 또는 아니요로 답해 주세요.
nothing_to_confirm: 어떤 요청에 대한 답인지 몰라 아무것도 변경하지 않았어요. 필요하신 내용을 말씀해 주세요.
ask: "다음 정보를 알려 주세요: {{ hint or name }}"
ask_choice: 다음 중 어느 것인가요?
ask_yes_or_no: "{{ hint or name }}: 네 또는 아니요로 답해 주세요."
ask_again: 죄송해요, 말씀하신 내용으로는 확인이 어려워요.
unknown_value: "{{ value }} 항목을 찾지 못했어요."
more_choices: 목록에 없다면 번호나 이름을 알려 주세요.
offer_person: 상담원에게 연결해 드릴까요?
handed_off: 상담원에게 대화를 전달했어요. 이곳으로 답변드릴 예정이며, 그동안에도 제가 계속 도와드릴게요.
already_handed_off: 이미 상담원에게 전달되었어요. 이곳으로 답변드릴 예정이에요.
staff_in: "지금은 상담 시간이에요."
staff_in_until: "지금은 상담 시간이며, {{ time }}({{ zone }})까지 운영해요."
staff_away: "지금은 상담 시간이 아니에요. {{ day }} {{ time }}({{ zone }})부터 답변드릴 수 있어요."
ticket_closed: 상담이 종료되었어요. 더 필요하신 게 있으면 말씀해 주세요.
confirm: 진행할까요? (네/아니요)
confirm_all: "위 {{ count }}건을 모두 진행할까요? (네/아니요)"
needs_staff: 담당자의 승인도 필요해요.
take_your_time: 천천히 답해 주세요. 기다릴게요.
which_one: 어느 요청을 바꾸시려는지 모르겠어요. 요청과 새 내용을 함께 말씀해 주세요.
not_done: "이 요청은 처리하지 못했어요: {{ summary }}."
not_done_yet: 아직 진행하지 않았어요.
waits_for_you: "고객님의 확인이 필요해서 아직 진행하지 않았어요: {{ summary }}."
earlier: "앞선 요청 안내: {{ account }}"
cannot_change: 그 건은 제가 직접 바꾸거나 되돌릴 수 없어요.
next_up: "그다음에 이어서 도와드릴게요: {{ request }}."
change_let_go: 말씀하신 변경은 적용하지 않았어요.
let_go: "이 요청은 진행하지 않고 두었어요. 필요하시면 다시 말씀해 주세요: {{ request }}."
confirm_for_staff: 담당자의 승인이 필요한 요청이에요. 담당자에게 전달할까요? (네/아니요)
waits_for_staff: 담당자의 승인을 기다리고 있어요. 결정되는 대로 이곳에서 알려 드릴게요. 철회하시려면 "요청 철회"라고 말씀해 주세요.
withdrawing: "{{ summary }} 요청 철회"
too_many_waiting: 오늘은 담당자에게 요청을 더 전달할 수 없어요. 내일 다시 시도해 주세요.
too_many_tickets: 오늘은 상담원에게 대화를 더 전달할 수 없어요. 이미 전달된 대화에서 답변드릴게요.
action_running: "처리 중이에요: {{ summary }}. 끝나면 이곳에서 알려 드릴게요."
action_settling: "접수되어 진행 중이고, 아직 완료되지는 않았어요: {{ summary }}. 결과가 나오면 이곳에서 알려 드릴게요."
action_succeeded: "처리가 완료되었어요: {{ summary }}."
action_failed: "처리하지 못했고, 변경된 내용은 없어요: {{ summary }}."
action_held: "이전 요청의 결과를 아직 확인 중이어서 처리하지 못했어요: {{ summary }}."
action_rejected: "네, 이 요청은 진행하지 않을게요: {{ summary }}."
action_replaced: "앞선 요청은 진행하지 않을게요: {{ summary }}."
action_by_staff: "담당자가 이 요청을 승인하지 않았어요: {{ summary }}."
action_expired: "확인 시간이 지나 진행하지 않았어요: {{ summary }}."
action_stale: "요청하신 뒤에 내용이 바뀌어 진행하지 않았어요: {{ summary }}."
action_unknown: "처리 여부를 확인하지 못했어요: {{ summary }}. 담당자가 확인할 예정이니 다시 요청하지 말아 주세요."
unread_subject: "{{ name }}: 새 메시지가 도착했어요"
unread_opening: "{{ name }} 상담에 새 소식이 있어요."
unread_unproved: "이 이메일 주소를 남기신 {{ name }} 상담에 새 메시지가 있어요. 직접 남기신 게 아니라면 이 메일은 무시하셔도 돼요."
unread_closing: 자세히 보거나 답하시려면 채팅을 열어 주세요. 이 메일에 회신하셔도 상담에는 전달되지 않아요.
staff_reason: "사유: {{ reason }}"
other_currency: "{{ currency }} 기준 건이에요. 금액을 {{ currency }} 단위로 알려 주세요."
amount_too_fine: "{{ currency }} 단위로는 불가능한 금액이에요."
nothing_found: 해당하는 내용을 찾지 못했어요.
not_in_documents: 안내 문서에는 그 내용이 나와 있지 않아요.
no_sure_answer: 안내 문서에서 확실한 답을 찾지 못했어요.
nearest_titles: "가장 가까운 항목이에요. 고르시면 내용을 보여 드릴게요."
source: "출처: {{ title }}"
cut: 내용이 많아 일부만 보여 드렸어요.
part_unchecked: 확인할 수 없는 내용은 답변에서 뺐어요.
ask_to_repeat: 같은 요청을 담당자에게 다시 보내시겠어요?
too_much: 죄송해요, 내역의 일부만 확인할 수 있어서 정확히 안내해 드릴 수 없어요.
tool_failed: 죄송해요, 문제가 생겨 처리하지 못했어요. 잠시 후 다시 시도해 주세요.
model_failed: 죄송해요, 지금은 답변을 드리기 어려워요. 잠시 후 다시 시도해 주세요.
budget_exceeded: 죄송해요, 끝까지 처리하지 못하고 중단했어요. 다시 시도하시거나 한 가지씩 말씀해 주세요.
about_part: "“{{ part }}” 관련: {{ reply }}"
part_failed: "{{ topic }} 관련 문의는 지금 해당 서비스를 이용할 수 없어 답변을 받지 못했어요. 그 부분은 잠시 후 다시 물어봐 주세요."
part_too_slow: "{{ topic }} 관련 문의는 시간이 너무 오래 걸려 답변을 받지 못했어요. 그 부분은 잠시 후 다시 물어봐 주세요."
part_over_budget: "{{ topic }} 관련 문의는 사용 한도에 도달해 답변을 받지 못했어요. 그 부분만 따로 물어봐 주세요."
needs_sign_in: 로그인하시면 도와드릴 수 있어요.
sign_in_by_code: 로그인 창에 이메일 주소를 입력하시면 인증 코드를 보내 드려요.
code_in_chat: 인증 코드라면 로그인 창에 입력해 주세요. 메시지로 보내시면 로그인되지 않아요.
address_in_chat: 로그인하시려면 이메일 주소를 로그인 창에 입력해 주세요. 인증 코드를 메일로 보내 드려요.
address_for_staff: 남겨 주신 주소는 상담원이 볼 수 있어요. 답변 알림을 메일로 받으시려면 이메일 입력란에도 입력해 주세요.
code_subject: "{{ desk }} 로그인 인증 코드"
code_mail: "인증 코드: {{ code }}\n\n{{ desk }} 채팅의 로그인 창에 입력해 주세요. {{ minutes }}분 동안 한 번만 사용할 수 있어요.\n\n다른 사람에게 알려 주지 마세요. 상담원은 인증 코드를 묻지 않아요. 코드를 요청하지 않으셨다면 이 메일은 무시하셔도 돼요."
handed_over: "상담원에게 대화를 전달했어요. 이곳으로 답변드릴 거예요."
attachment_for_staff: "첨부 파일은 제가 열어 볼 수 없어요."
unreadable_for_staff: "그 메시지는 제가 읽을 수 없어요."
failed_for_staff: "죄송해요, 그 메시지를 처리하지 못했어요."
button_confirm: "확인"
button_decline: "거절"
button_is_old: "이전 메시지의 버튼이라 아무것도 실행하지 않았어요. 마지막 질문에 답해 주시거나 필요한 내용을 말씀해 주세요."
sign_in_here: "로그인하시려면 계정의 이메일 주소만 보내 주세요. 인증 코드를 메일로 보내 드려요."
address_unusable: "사용할 수 없는 주소예요. name@example.com 같은 주소 하나만 보내 주세요."
code_sent: "그 주소로 등록된 계정이 있다면 여섯 자리 인증 코드를 메일로 보내 드려요. {{ minutes }}분 안에 이곳으로 보내 주세요."
code_wrong: "인증 코드가 틀렸거나 더 이상 사용할 수 없어요. 다시 입력하시거나, 이메일 주소를 보내 새 코드를 받아 주세요."
code_limit: "인증 코드를 너무 많이 요청하셨어요. 마지막 코드를 사용하시거나 나중에 다시 시도해 주세요."
signed_in: "감사해요, 로그인되었어요."
code_mail_for_a_channel: "인증 코드: {{ code }}\n\n코드를 요청하신 {{ desk }} 대화에 메시지로 보내 주세요. {{ minutes }}분 동안 한 번만 사용할 수 있어요.\n\n다른 사람에게 알려 주지 마세요. 코드를 요청하지 않으셨다면 이 메일은 무시하셔도 돼요."
not_proposed_in_a_draft: "초안 모드가 아니라면 고객에게 다음 내용의 확인을 요청했을 거예요: {{ summary }}. 제안하거나 변경한 것은 없어요."
note_draft: "초안이며 발송하지 않았어요:"
note_outcome: "상담원이 맡은 대화라서 발송하지 않았어요. 고객에게 전해 주세요:"
note_undelivered: "고객에게 전달되지 않았어요({{ cause }}):"
note_handover: "어시스턴트가 대화를 넘겼어요: {{ reason }}."
note_request: "요청: {{ request }}"
note_guest: "고객: 로그인하지 않았어요. 이름과 주소는 확인되지 않았어요."
note_proved: "고객: {{ user }}, 사이트에서 로그인했어요."
note_by_code: "고객: {{ user }}, 메일로 받은 인증 코드로 로그인했어요."
note_open_customer: "제안했지만 확인받지 않았어요: {{ summary }}."
note_open_admin: "콘솔에서 승인을 기다리고 있어요: {{ summary }}."
note_open_running: "확인받았지만 아직 결과를 몰라요: {{ summary }}."
because_asked: "고객이 상담원을 요청했어요"
because_not_understood: "요청을 이해하지 못했어요"
because_no_answer: "답을 찾지 못했어요"
because_refused: "규칙에 따라 요청이 거절되었어요"
because_failed: "요청을 처리하지 못했어요"
because_sign_in: "고객이 로그인하지 않았어요"
because_agent: "에이전트가 상담원을 요청했어요"
because_attachment: "메시지에 첨부 파일이 있어요"
because_unreadable: "메시지에 글이 없거나 너무 길어요"
because_unproved: "메일로 온 메시지라서 고객 본인이 아닐 수 있어요"
because_many_mails: "오늘 메일이 너무 많이 왔어요. 자동 발송일 수 있어요"
because_no_button: "이 언어는 버튼으로만 확인할 수 있는데, 이 받은 편지함에는 버튼이 없어요"
forbidden: 죄송하지만 이 계정으로는 이용할 수 없어요.
not_listed: 여기서는 처리할 수 없는 요청이에요.
invalid: 알려 주신 정보로는 처리할 수 없어요.
paused: 죄송해요, 지금은 이 기능을 이용할 수 없어요. 나중에 다시 시도해 주세요.
do_you_mean: "{{ label }} 말씀이신가요?"
list_is_cut: 목록의 일부만 확인할 수 있어요.
list_so_far: "지금까지 확인한 항목: {{ things }}{% if more %} 외 {{ more }}개{% endif %}."
change_the_list: "더하거나 뺄 것이 있나요? 없으면 \"그것만\"이라고 말씀해 주세요."
unclear_things: "어떤 것을 말씀하시는지 확실하지 않아요: {{ value }}."
more_to_choose: 이 밖에도 더 있어요. 목록에 없으면 번호나 이름을 알려 주세요.
name_several: 여러 개를 말씀하셔도 돼요.
use_the_button: 버튼으로 답해 주세요. 입력하신 말로는 진행할 수 없어요.
use_the_button_for_staff: 담당자의 승인이 필요해요. 담당자에게 보내려면 버튼을 눌러 주세요.
needs_the_button: 버튼으로만 확인할 수 있어서 아직 진행하지 않았어요.
waits_for_staff_by_button: 담당자의 승인을 기다리고 있어요. 결정되면 여기서 알려 드릴게요.
left_out: "다음 내용은 반영할 수 없어서 제외했어요: {{ wishes }}."
ask_day: 날짜는 언제인가요?
ask_time: 시간은 몇 시인가요?
one_day: 3월 14일처럼 날짜 하나를 알려 주세요.
one_time: 오전 9시 30분이나 18:00처럼 시간 하나를 알려 주세요.
