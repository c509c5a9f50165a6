title: {en: deliveries, ko: 배송}
description: Parcels on their way, delivery addresses, and lost or damaged deliveries.
tools: [track_shipment, change_address, report_delivery_problem, get_delivery_weather, list_orders]
instructions: Only a person can change a delivery's speed, date or time.
