description: Shows the customer's reward points.
access: own
http:
  url: ${PROVIDER_URL}/points
  query: {customer: "{{ user_id }}"}
examples: [show my reward points, how many points do I have, my points balance, 적립 포인트 보여줘, 포인트 얼마나 있어요, 내 포인트 조회]
