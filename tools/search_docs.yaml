title: {en: ask about our policies, ko: 정책·이용 안내 문의}
description: Searches the shop's help pages.
use_when: The question has the same answer for every customer, such as a policy, a fee, a delivery option or opening hours.
not_when: The question is about the customer's own order, parcel or charge.
access: public
search: policies
