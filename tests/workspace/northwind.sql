-- The columns of Northwind that the example uses, with made-up rows.
CREATE TABLE Shippers (ShipperID INTEGER PRIMARY KEY AUTOINCREMENT, CompanyName TEXT);
CREATE TABLE Categories (CategoryID INTEGER, CategoryName TEXT);
CREATE TABLE Products (ProductID INTEGER, ProductName, CategoryID, QuantityPerUnit, UnitPrice, UnitsInStock);
CREATE TABLE Orders (OrderID INTEGER, CustomerID, OrderDate, RequiredDate, ShippedDate, ShipVia, ShipCity);
INSERT INTO Shippers VALUES (1, 'Speedy Express'), (2, 'United Package'), (3, 'Federal Shipping');
INSERT INTO Categories VALUES (1, 'Drinks');
INSERT INTO Products VALUES (1, 'Chai', 1, 'a box', 7.5, 4), (2, 'Cocoa', 1, 'a tin', 3, 0);
INSERT INTO Orders VALUES (11008, 'ERNSH', '2020-01-01', '2020-02-01', NULL, 3, 'Lyon'),
    (10001, 'ERNSH', '2019-01-01', '2019-02-01', '2019-01-05', 2, 'Lyon'), (10002, 'OTHER', NULL, NULL, NULL, 2, '');
