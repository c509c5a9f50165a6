title: {en: check the weather for a delivery, ko: 배송 지역 날씨 확인}
description: Says whether weather is delaying deliveries in a city.
use_when: The customer asks whether snow, rain or a storm will hold up their delivery.
not_when: They ask where a parcel is (use track_shipment), or about the weather for its own sake.
access: signed_in
only_if_set: DELIVERY_WEATHER_URL
parameters:
  city:
    description: The city that the parcel goes to
    max_length: 80
    ask: {en: "Which city is the parcel going to?", ko: "배송 받으실 도시가 어디인가요?"}
http:                        # answers {"conditions": "snow", "delay_days": 2}
  url: ${DELIVERY_WEATHER_URL}
  query: {city: "{{ city }}"}
reply:
  en: >
    The weather in {{ city }}: {{ conditions }}.
    {% if delay_days %}Deliveries there may be {{ delay_days }} day{{ 's' if delay_days > 1 }} late.{% else %}Deliveries are on time.{% endif %}
  ko: >
    {{ city }} 날씨: {{ conditions }}.
    {% if delay_days %}배송이 {{ delay_days }}일 정도 늦어질 수 있어요.{% else %}배송은 정상 운영 중이에요.{% endif %}
examples:                    # model-written
  - Will the snow delay my delivery in Denver?
  - is the storm holding up deliveries in Miami
  - Are couriers still running in Chicago with this weather?
  - there's a hurricane warning, will my parcel be late
  - any weather delays for shipments to Boston?
  - Is the flooding affecting your deliveries here?
  - heavy rain here, is the package still coming
  - 폭설 때문에 배송 늦어지나요?
  - 태풍 오는데 부산 택배 지연 있나요
  - 비 많이 오는데 날씨 때문에 배송 밀리나요
