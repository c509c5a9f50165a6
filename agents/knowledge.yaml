title: {en: our policies, ko: 이용 안내}
description: General questions with the same answer for everyone, such as policies, fees, delivery options, payment methods and hours.
tools: [search_docs]
